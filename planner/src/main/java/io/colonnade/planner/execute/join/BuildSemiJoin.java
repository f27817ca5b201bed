package io.colonnade.planner.execute.join;

import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.storage.vector.Batch;
import java.util.ArrayList;
import java.util.List;

/** Keeps the build rows that have a match, or those that have none: for a subquery larger than the query around it. */
public final class BuildSemiJoin extends HashJoin {
    private final boolean anti;

    public BuildSemiJoin(boolean anti, Sides sides) {
        super(anti ? "Right anti join" : "Right semi join", sides.build().outputs(), sides);
        this.anti = anti;
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        JoinTable table = buildTable(keys, execution, filters, false);
        BuildSide rows = table.build;
        // Without a residual a key's rows all fare alike, and flagging keys avoids pairing many with many.
        boolean byKey = keys.residual().isEmpty();
        byte[] flags = new byte[byKey ? table.index.idLimit() : rows.rowCount()];
        Source source = openProbeSide(execution, filters, table);
        List<Execution.Sink> sinks = new ArrayList<>();
        for (int lane = execution.lanesFor(source); lane > 0; lane--) {
            PairFinder finder = new PairFinder(table, false, execution);
            sinks.add(
                    byKey
                            ? (morsel, batch) -> finder.flagKeys(batch, flags)
                            : (morsel, batch) -> flagRows(finder, batch, flags));
        }
        execution.drain(source, sinks, false);
        return rows.flagged(byKey ? table.rowFlagsOf(flags) : flags, anti ? 0 : 1);
    }

    private static void flagRows(PairFinder finder, Batch batch, byte[] flags) {
        finder.start(batch);
        for (int count = finder.next(); count != PairFinder.EXHAUSTED; count = finder.next()) {
            PairFinder.flag(finder.buildRows, count, flags);
        }
    }
}
