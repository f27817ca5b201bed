package io.colonnade.planner.execute.scan;

import io.colonnade.planner.execute.flow.Cursor;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.RowScan;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.ExprText;
import io.colonnade.planner.plan.Plan;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.table.SegmentView;
import io.colonnade.storage.table.TableSnapshot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a table's visible rows that pass its conditions and the filters that joins have sent. */
public final class ScanOperator extends Operator {
    private final Plan.Scan scan;
    private final List<Expr> conditions;
    private List<KeyFilter> received = List.of();

    public ScanOperator(Plan.Scan scan, List<Expr> conditions) {
        super(scan.outputs());
        this.scan = scan;
        this.conditions = conditions;
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        received = filters;
        TableSnapshot table = execution.context().snapshot(scan.relation());
        List<ScanCondition> all = ScanCondition.of(scan, conditions, filters, table, execution.context());
        List<ScanCursor.Morsel> morsels = new ArrayList<>();
        for (int index = 0; index < table.segmentCount(); index++) {
            SegmentView segment = table.segment(index);
            boolean mayMatch = true;
            for (int i = 0; i < all.size() && mayMatch; i++) {
                mayMatch = all.get(i).mayMatch(segment);
            }
            for (int from = 0; mayMatch && from < segment.rowCount(); from += RowScan.MORSEL_ROWS) {
                morsels.add(
                        new ScanCursor.Morsel(segment, from, Math.min(segment.rowCount(), from + RowScan.MORSEL_ROWS)));
            }
        }
        Source source = new Source() {
            @Override
            public int morselCount() {
                return morsels.size();
            }

            @Override
            public @Nullable ColumnChunk storedChunk(int morsel, Column column) {
                int index = scan.outputs().indexOf(column);
                return index < 0
                        ? null
                        : morsels.get(morsel).segment().column(scan.ordinals().get(index));
            }

            @Override
            public Cursor cursor() {
                return new ScanCursor(scan, morsels, all, execution);
            }
        };
        return execution.watched(source, scan.relation().name());
    }

    @Override
    public String describe() {
        return "Scan " + scan.relation().name()
                + (conditions.isEmpty() ? "" : " where " + ExprText.join(conditions, " AND "))
                + (received.isEmpty()
                        ? ""
                        : " [join filters on "
                                + ExprText.join(
                                        received.stream().map(KeyFilter::column).toList(), ", ") + "]");
    }
}
