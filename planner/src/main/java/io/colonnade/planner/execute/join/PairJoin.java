package io.colonnade.planner.execute.join;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.evaluate.SelectedBatch;
import io.colonnade.planner.execute.flow.Concatenation;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.SideBySide;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.execute.flow.Stage;
import io.colonnade.planner.plan.JoinKind;
import io.colonnade.planner.plan.Plans;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Scratch;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Inner, outer and single joins: the probe side's columns beside the build side's. */
public final class PairJoin extends HashJoin {
    private final JoinKind kind;

    /** {@code kind} has the probe side on its left. */
    public PairJoin(JoinKind kind, Sides sides) {
        super(nameOf(kind), Plans.concat(sides.probe().outputs(), sides.build().outputs()), sides);
        this.kind = kind;
    }

    public static SqlError secondMatch() {
        return new SqlError(
                SqlState.CARDINALITY_VIOLATION, "more than one row returned by a subquery used as an expression");
    }

    private static String nameOf(JoinKind kind) {
        return kind.name().charAt(0) + kind.name().substring(1).toLowerCase(Locale.ROOT) + " join";
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> offered) {
        // Dropping a subquery's row early could hide that it has two.
        List<KeyFilter> filters = kind == JoinKind.SINGLE ? KeyFilter.on(probe.outputs(), offered) : offered;
        JoinTable table = buildTable(keys, execution, filters, kind.keepsUnmatchedLeft());
        BuildSide rows = table.build;
        byte[] matchedBuildRows = kind.keepsUnmatchedRight() ? new byte[rows.rowCount()] : null;
        Source probed = new Stage(openProbeSide(execution, filters, kind.keepsUnmatchedLeft() ? null : table)) {
            @Override
            protected Step step() {
                return new Pairing(table, matchedBuildRows, execution);
            }
        };
        return matchedBuildRows == null
                ? probed
                : new Concatenation(List.of(probed, padded(rows.flagged(matchedBuildRows, 0))), true);
    }

    private Source padded(Source buildRows) {
        return new Stage(buildRows) {
            @Override
            protected Step step() {
                SideBySide out = new SideBySide(probe.outputs().size());
                return batch -> out.of(Batch.of(batch.size(), BuildSide.nulls(probe.outputs(), batch.size())), batch);
            }
        };
    }

    private final class Pairing implements Stage.Step {
        private final PairFinder finder;
        private final byte @Nullable [] matchedBuildRows;
        private final Batch buildRows;
        private final int nullRow;
        private final boolean oneRowEach;
        private final SelectedBatch probePart = new SelectedBatch();
        private final SelectedBatch buildPart = new SelectedBatch();
        private final SideBySide out = new SideBySide(probe.outputs().size());
        private final Scratch partnerScratch = new Scratch();
        private final Scratch unmatchedScratch = new Scratch();
        // The last build row paired with each probe row, where unmatched probe rows are kept.
        private int[] partners = {};
        private @Nullable Batch unfinished;

        Pairing(JoinTable table, byte @Nullable [] matchedBuildRows, Execution execution) {
            this.finder = new PairFinder(table, true, execution);
            this.matchedBuildRows = matchedBuildRows;
            this.buildRows = table.build.rows();
            this.nullRow = table.build.rowCount();
            this.oneRowEach = kind == JoinKind.SINGLE || (kind.keepsUnmatchedLeft() && table.hasUniqueKeys());
        }

        @Override
        public @Nullable Batch start(Batch input) {
            finder.start(input);
            if (kind.keepsUnmatchedLeft()) {
                partners = partnerScratch.ints(input.size());
                Arrays.fill(partners, 0, input.size(), nullRow);
                unfinished = input;
            }
            return more();
        }

        @Override
        public @Nullable Batch more() {
            for (int count = finder.next(); count != PairFinder.EXHAUSTED; count = finder.next()) {
                noteMatches(count);
                if (count > 0 && !oneRowEach) {
                    return finder.pairs(count);
                }
            }
            Batch input = unfinished;
            unfinished = null;
            if (input == null) {
                return null;
            }
            return oneRowEach ? out.of(input, buildPart.of(buildRows, partners, input.size())) : unmatchedRowsOf(input);
        }

        private void noteMatches(int count) {
            if (matchedBuildRows != null) {
                PairFinder.flag(finder.buildRows, count, matchedBuildRows);
            }
            boolean single = kind == JoinKind.SINGLE;
            for (int i = 0; unfinished != null && i < count; i++) {
                if (single && partners[finder.probeRows[i]] != nullRow) {
                    throw secondMatch();
                }
                partners[finder.probeRows[i]] = finder.buildRows[i];
            }
        }

        private @Nullable Batch unmatchedRowsOf(Batch input) {
            int[] rows = unmatchedScratch.ints(input.size());
            int count = 0;
            for (int row = 0; row < input.size(); row++) {
                if (partners[row] == nullRow) {
                    rows[count++] = row;
                }
            }
            Arrays.fill(partners, 0, count, nullRow);
            return count == 0
                    ? null
                    : out.of(probePart.subset(input, rows, count), buildPart.of(buildRows, partners, count));
        }
    }
}
