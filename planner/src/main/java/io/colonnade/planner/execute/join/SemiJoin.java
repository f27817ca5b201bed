package io.colonnade.planner.execute.join;

import io.colonnade.planner.evaluate.RowLists;
import io.colonnade.planner.evaluate.SelectedBatch;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.execute.flow.Stage;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Scratch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the probe rows that have a match, or those that have none. */
public final class SemiJoin extends HashJoin {
    private final boolean anti;

    public SemiJoin(boolean anti, Sides sides) {
        super(anti ? "Anti join" : "Semi join", sides.probe().outputs(), sides);
        this.anti = anti;
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        JoinTable table = buildTable(keys, execution, filters, false);
        return new Stage(openProbeSide(execution, filters, anti ? null : table)) {
            @Override
            protected Step step() {
                return new Step() {
                    private final PairFinder finder = new PairFinder(table, false, execution);
                    private final SelectedBatch selected = new SelectedBatch();
                    private final Scratch scratch = new Scratch();

                    @Override
                    public @Nullable Batch start(Batch input) {
                        byte[] matched = new byte[input.size()];
                        finder.flagProbeRows(input, matched);
                        int[] rows = scratch.ints(input.size());
                        int count = RowLists.flagged(matched, anti ? 0 : 1, 0, input.size(), rows);
                        return count == 0 ? null : selected.subset(input, rows, count);
                    }
                };
            }
        };
    }
}
