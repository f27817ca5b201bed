package io.colonnade.planner.bind.results;

import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.table.SegmentView;
import java.util.ArrayList;
import java.util.List;

/**
 * One use of a table.
 *
 * @param name its alias, or else its own name
 * @param scan gives {@code columns}, which match the table's visible ones, and then {@code rowPosition}
 */
public record BoundTable(TableDefinition table, String name, Plan.Scan scan, List<Column> columns, Column rowPosition) {
    public static BoundTable of(TableDefinition table, String name) {
        int count = table.columns().size();
        List<Column> outputs = new ArrayList<>(count + 1);
        List<Integer> ordinals = new ArrayList<>(count + 1);
        for (ColumnDefinition column : table.columns()) {
            outputs.add(new Column(column.name(), column.type()));
            ordinals.add(column.ordinal());
        }
        Column position = new Column("row_position", Types.BIGINT);
        outputs.add(position);
        ordinals.add(SegmentView.ROW_POSITION);
        return new BoundTable(
                table, name, new Plan.Scan(table, outputs, ordinals), outputs.subList(0, count), position);
    }

    public Column column(int ordinal) {
        return scan.outputs().get(scan.ordinals().indexOf(ordinal));
    }

    public BoundQuery rows() {
        List<OutputColumn> names = new ArrayList<>(columns.size());
        for (ColumnDefinition column : table.columns()) {
            names.add(new OutputColumn(column.name(), column.type(), table, column.ordinal()));
        }
        return new BoundQuery(scan, names);
    }
}
