package io.colonnade.planner.execute.sort;

import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.RowScan;
import io.colonnade.planner.execute.flow.RowStore;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.SortKey;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Orders its input. Rows that tie keep the order in which they came. */
public final class SortOperator extends Operator {
    /** Past this many rows, keeping only the best costs more than it saves. */
    private static final long LARGEST_TOP = 1 << 18;

    private final List<SortKey> keys;
    private final long rowsNeeded;

    /** Rows past the first {@code rowsNeeded} may be left out. */
    public SortOperator(PlainOrder order, long rowsNeeded) {
        super(order.input().outputs(), order.input());
        this.keys = order.keys();
        this.rowsNeeded = rowsNeeded;
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        Operator input = inputs().get(0);
        Source source = input.open(execution, filters);
        List<RowStore.Piece> pieces;
        List<Column> layout = outputs();
        List<SortKey> order = keys;
        if (rowsNeeded > LARGEST_TOP) {
            pieces = RowStore.pieces(source, layout.size(), execution, "sort");
        } else {
            // Threads' best rows meet in no particular order, so the morsel that a row came from breaks ties.
            Column morsel = new Column("morsel", Types.BIGINT);
            layout = Plans.concat(layout, List.of(morsel));
            order = Plans.concat(keys, List.of(new SortKey(morsel, false, false)));
            pieces = bestRows(new BestFirst(source, keys.get(0)), layout, order, execution);
        }
        RowStore rows = RowStore.of(pieces, layout, execution);
        int[] sorted = RowSorter.sort(rows, layout, order, execution);
        return new RowScan(
                rows.asBatch(), (int) Math.min(rowsNeeded, sorted.length), execution, RowScan.inOrder(sorted));
    }

    private List<RowStore.Piece> bestRows(
            BestFirst source, List<Column> layout, List<SortKey> order, Execution execution) {
        List<BestRows> lanes = new ArrayList<>();
        for (int lane = execution.lanesFor(source); lane > 0; lane--) {
            lanes.add(new BestRows(source, layout, order, (int) rowsNeeded, execution.nested()));
        }
        execution.drain(source, lanes, false);
        List<RowStore.Piece> pieces = new ArrayList<>();
        for (BestRows lane : lanes) {
            pieces.addAll(lane.pieces());
        }
        return pieces;
    }

    @Override
    public String describe() {
        return keys.stream()
                .map(key -> key.column().name() + (key.descending() ? " DESC" : ""))
                .collect(Collectors.joining(
                        ", ", rowsNeeded > LARGEST_TOP ? "Sort by " : "Top " + rowsNeeded + " by ", ""));
    }
}
