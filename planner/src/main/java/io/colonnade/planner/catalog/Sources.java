package io.colonnade.planner.catalog;

import io.colonnade.planner.types.time.TimeContext;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the words of a view or stored expression meant when it was written. Its text is bound anew at each use, against
 * these, so it keeps its meaning through renames, new columns, and another search path or time zone.
 *
 * @param objects by the name as it was written
 * @param keys the primary keys that let it read columns that it does not group by
 * @param outputNames a view's columns as its query named them; empty if they are not known
 * @param moment null if no literal depends on the time or the zone
 */
public record Sources(
        Map<String, Source> objects,
        Set<Integer> keys,
        List<String> outputNames,
        @Nullable Moment moment) {
    static final Sources NONE = new Sources(Map.of(), Set.of(), List.of(), null);

    /** @param columnNames a table's stored columns, or a view's; empty for a view if they are not known */
    public record Source(int id, String kind, String schema, String name, List<String> columnNames) {
        static Source of(SchemaObject object) {
            List<String> names = new ArrayList<>();
            if (object instanceof ViewDefinition view) {
                names.addAll(view.columnNames());
            } else if (object instanceof TableDefinition table) {
                for (ColumnDefinition column : table.storedColumns()) {
                    names.add(column.name());
                }
            }
            return new Source(object.id(), object.kind(), object.schema(), object.name(), names);
        }

        public Source withColumns(List<String> names) {
            return new Source(id, kind, schema, name, names);
        }
    }

    /** Decides literals such as {@code 'now'}, and timestamps without an offset. */
    public record Moment(ZoneId timeZone, long transactionTime) implements TimeContext {}

    /** Whether an object or key is among them. */
    public boolean include(int id) {
        for (Source source : objects.values()) {
            if (source.id == id) {
                return true;
            }
        }
        return keys.contains(id);
    }

    /** With the view's present columns, where a file has not kept those that it had. */
    public Sources knowing(ViewDefinition view) {
        Map<String, Source> known = new HashMap<>(objects);
        known.replaceAll((written, source) -> source.id == view.id() && source.columnNames.isEmpty()
                ? source.withColumns(view.columnNames())
                : source);
        return new Sources(known, keys, outputNames, moment);
    }
}
