package io.colonnade.planner.execute.spill;

import io.colonnade.planner.execute.basic.FilterOperator;
import io.colonnade.planner.execute.basic.ProjectOperator;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.SideBySide;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.execute.flow.Stage;
import io.colonnade.planner.execute.join.PairJoin;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.JoinKind;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.LongBuilder;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins the whole probe side with one stretch of the build side after another, which serves any condition. Where a probe
 * row's fate depends on all stretches, a byte for each row gathers the three-valued OR of what they found.
 */
final class JoinByStretches {
    // In this order, OR is the maximum.
    private static final byte FALSE = 0;
    private static final byte UNKNOWN = 1;
    private static final byte TRUE = 2;

    private final JoinForm form;
    private final JoinKind kind;
    private final SpilledRows probe;
    private final SpilledRows build;
    private final List<Column> outputs;
    private final Column number = new Column("row", Types.BIGINT);
    private final Column found;
    private byte[] verdicts = {};

    JoinByStretches(JoinForm form, SpilledRows probe, SpilledRows build) {
        this.form = form;
        this.kind = form.withProbeOnLeft();
        this.probe = probe;
        this.build = build;
        outputs = form.on(probe, build, 0).outputs();
        found = form.mark() == null
                ? new Column("found", Types.BOOLEAN)
                : form.mark().output();
    }

    Source open(SpillFile file, Execution execution) {
        boolean singly = form.takesBuildRowsSingly();
        if (!singly) {
            execution.memory().charge(probe.rowCount, "state of a join");
            verdicts = new byte[Math.toIntExact(probe.rowCount)];
        }
        List<Operator> steps = new ArrayList<>();
        for (SpilledRows stretch : build.divided(file.allowance())) {
            steps.add(singly ? form.on(probe, stretch, probe.rowCount) : noting(stretch));
        }
        if (!singly) {
            steps.add(ProjectOperator.arranged(byVerdict(), outputs));
        }
        List<Parts.Part> parts = new ArrayList<>();
        for (Operator step : steps) {
            parts.add(new Parts.Part(Parts.ALONE, own -> step.open(own, List.of())));
        }
        return new Parts(parts, outputs.size(), file, execution);
    }

    /** Notes what a stretch finds, and gives those rows of the result that no other stretch can change. */
    private Operator noting(SpilledRows stretch) {
        JoinKind matching = switch (kind) {
            case LEFT, SINGLE -> JoinKind.INNER;
            case FULL -> JoinKind.RIGHT;
            case ANTI -> JoinKind.SEMI;
            default -> kind;
        };
        Operator join = form.as(matching).on(probe.numbered(number), stretch, probe.rowCount);
        int numbers = join.outputs().indexOf(number);
        int marks = join.outputs().indexOf(found);
        Operator noted = staged(join, join.outputs(), batch -> {
            note(batch.column(numbers), marks < 0 ? null : batch.column(marks));
            return kind.outputsRight() ? batch : null;
        });
        return kind.outputsRight() ? ProjectOperator.arranged(noted, outputs) : noted;
    }

    private void note(Vector numbers, @Nullable Vector marks) {
        for (int row = 0; row < numbers.size(); row++) {
            if (!numbers.isNull(row)) {
                int at = (int) numbers.getLong(row);
                if (kind == JoinKind.SINGLE && verdicts[at] == TRUE) {
                    throw PairJoin.secondMatch();
                }
                byte verdict =
                        marks == null ? TRUE : marks.isNull(row) ? UNKNOWN : marks.getLong(row) == 0 ? FALSE : TRUE;
                verdicts[at] = (byte) Math.max(verdicts[at], verdict);
            }
        }
    }

    /** The rows of the result that are known only once all stretches have been read. */
    private Operator byVerdict() {
        Operator rows = probe.numbered(number);
        int width = rows.outputs().size();
        Operator judged = staged(rows, Plans.concat(rows.outputs(), List.of(found)), batch -> {
            LongBuilder values = new LongBuilder(batch.size());
            for (int row = 0; row < batch.size(); row++) {
                byte verdict = verdicts[(int) batch.column(width - 1).getLong(row)];
                values.append(verdict == UNKNOWN ? null : (Object) (verdict == FALSE ? 0L : 1L));
            }
            return new SideBySide(width).of(batch, Batch.of(batch.size(), values.view()));
        });
        if (kind == JoinKind.MARK) {
            return judged;
        }
        Operator kept = new FilterOperator(judged, kind == JoinKind.SEMI ? found : new Expr.Not(found));
        return kind.outputsRight()
                ? form.as(JoinKind.LEFT).on(kept, new SpilledRows(build.outputs(), List.of()), 0)
                : kept;
    }

    /** {@code step} serves all threads. */
    private static Operator staged(Operator input, List<Column> layout, Stage.Step step) {
        return new Computed(layout, execution -> new Stage(input.open(execution, List.of())) {
            @Override
            protected Step step() {
                return step;
            }
        });
    }
}
