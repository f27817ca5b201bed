package io.colonnade.planner.execute.join;

import io.colonnade.planner.evaluate.SelectedBatch;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.SideBySide;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.execute.flow.Stage;
import io.colonnade.planner.execute.keys.KeyReader;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.ExprText;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives each probe row the three-valued answer of IN, ANY or EXISTS. One probe finds the rows that are TRUE. A row that
 * is not is UNKNOWN if the test is UNKNOWN for some row of its group, and since that takes a NULL on one side or the
 * other, the second search looks only where there is one.
 */
public final class MarkJoin extends HashJoin {
    private final Expr test;
    private final JoinKeys keysWithTest;
    // What the test compares; it is UNKNOWN only if one of these is NULL. Both are empty if it is not of that form.
    private final List<Expr> probeOperands = new ArrayList<>();
    private final List<Expr> buildOperands = new ArrayList<>();

    public MarkJoin(Plan.Mark mark, Sides sides) {
        super(
                "Mark join for " + ExprText.of(mark.test()),
                Plans.concat(sides.probe().outputs(), List.of(mark.output())),
                sides);
        this.test = mark.test();
        List<Expr> terms = Exprs.conjuncts(test);
        this.keysWithTest = JoinKeys.of(Plans.concat(sides.conjuncts(), terms), probe.outputs(), build.outputs());
        for (Expr term : terms) {
            Expr.Compare compare = Exprs.across(term, probe.outputs(), build.outputs());
            if (compare == null) {
                probeOperands.clear();
                buildOperands.clear();
                break;
            }
            probeOperands.add(compare.left());
            buildOperands.add(compare.right());
        }
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        JoinTable matches = buildTable(keysWithTest, execution, filters, false);
        BuildSide rows = matches.build;
        JoinKeys unknownKeys = keys.withResidual(new Expr.IsNull(test));
        long[] suspect = probeOperands.isEmpty() ? null : rowsWithNullOperand(rows);
        JoinTable suspects = Exprs.isTrue(test) ? null : index(rows, unknownKeys, suspect, execution);
        Supplier<JoinTable> everyRow = new Supplier<>() {
            private @Nullable JoinTable table;

            @Override
            public synchronized JoinTable get() {
                if (table == null) {
                    table = index(rows, unknownKeys, null, execution);
                }
                return table;
            }
        };
        return new Stage(openProbeSide(execution, filters, null)) {
            @Override
            protected Step step() {
                return new Marking(
                        matches, suspects == null || suspects.isEmpty() ? null : suspects, everyRow, execution);
            }
        };
    }

    private long[] rowsWithNullOperand(BuildSide rows) {
        long[] withNull = new long[Bits.words(rows.rowCount())];
        for (Expr operand : buildOperands) {
            long[] validity = rows.values(operand).validity();
            for (int word = 0; validity != null && word < withNull.length; word++) {
                withNull[word] |= ~validity[word];
            }
        }
        return withNull;
    }

    private final class Marking implements Stage.Step {
        private final PairFinder matches;
        private final @Nullable PairFinder suspects;
        private final Supplier<JoinTable> everyRowTable;
        private final Execution execution;
        private final boolean buildIsEmpty;
        private final boolean isStrict =
                test instanceof Expr.Compare compare && !compare.operator().isNullSafe();
        private final KeyReader operands;
        private final SelectedBatch selected = new SelectedBatch();
        private final SideBySide out = new SideBySide(probe.outputs().size());
        private final Scratch result = new Scratch();
        private final Scratch presence = new Scratch();
        private @Nullable PairFinder everyRow;

        Marking(
                JoinTable matchTable,
                @Nullable JoinTable suspectTable,
                Supplier<JoinTable> everyRowTable,
                Execution execution) {
            this.matches = new PairFinder(matchTable, false, execution);
            this.suspects = suspectTable == null ? null : new PairFinder(suspectTable, false, execution);
            this.everyRowTable = everyRowTable;
            this.execution = execution;
            this.buildIsEmpty = matchTable.build.rowCount() == 0;
            this.operands = new KeyReader(probeOperands, probe.outputs(), execution);
        }

        @Override
        public Batch start(Batch input) {
            int size = input.size();
            byte[] matched = new byte[size];
            matches.flagProbeRows(input, matched);
            long[] marks = result.longs(size);
            for (int row = 0; row < size; row++) {
                marks[row] = matched[row];
            }
            long[] present = null;
            for (Vector operand : operands.read(input)) {
                present = Bits.both(present, operand.validity(), size, presence);
            }
            long[] known = null;
            if (suspects != null || present != null) {
                known = result.bits(size);
                Arrays.fill(known, -1L);
                if (suspects != null) {
                    findUnknown(suspects, input, matched, present, true, known);
                }
                if (present != null
                        && keys.probe().isEmpty()
                        && keys.residual().isEmpty()
                        && probeOperands.size() == 1
                        && isStrict) {
                    // NULL compared with anything is UNKNOWN, so all that matters is whether there is anything.
                    known = buildIsEmpty ? known : Bits.both(known, present, size, result);
                } else if (present != null) {
                    everyRow = everyRow != null ? everyRow : new PairFinder(everyRowTable.get(), false, execution);
                    findUnknown(everyRow, input, matched, present, false, known);
                }
            }
            return out.of(input, Batch.of(size, new LongVector(marks, size, known, 0, 1)));
        }

        private void findUnknown(
                PairFinder finder,
                Batch input,
                byte[] matched,
                long @Nullable [] present,
                boolean operandsPresent,
                long[] known) {
            int[] rows = result.ints(input.size());
            int count = 0;
            for (int row = 0; row < input.size(); row++) {
                if (matched[row] == 0 && Bits.isValid(present, row) == operandsPresent) {
                    rows[count++] = row;
                }
            }
            byte[] unknown = new byte[count];
            if (count > 0) {
                finder.flagProbeRows(selected.subset(input, rows, count), unknown);
            }
            for (int i = 0; i < count; i++) {
                if (unknown[i] != 0) {
                    Bits.clear(known, rows[i]);
                }
            }
        }
    }
}
