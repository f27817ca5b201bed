package io.colonnade.planner.stored;

import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.ObjectReference;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.syntax.SchemaCommand;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.ByteWriter;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** What the names in a view or a stored expression stood for when it was written. */
final class Sources {
    private Sources() {}

    static void write(Map<String, SchemaObject> sources, ByteWriter out) {
        Lists.write(new TreeMap<>(sources).entrySet(), out, entry -> {
            SchemaObject source = entry.getValue();
            out.text(entry.getKey())
                    .text(source.kind())
                    .number(source.id())
                    .text(source.schema())
                    .text(source.name());
            if (source instanceof TableDefinition table) {
                Lists.write(table.storedColumns(), out, column -> out.text(column.name()));
            }
        });
    }

    static Map<String, SchemaObject> read(ByteReader in) {
        Map<String, SchemaObject> sources = new HashMap<>();
        for (int left = in.count(); left > 0; left--) {
            String written = in.text();
            String kind = in.text();
            ObjectReference source = new ObjectReference(in.integer(), in.text(), in.text(), kind);
            sources.put(written, kind.equals("table") ? withColumnNames(source, in) : source);
        }
        return sources;
    }

    /** Binding takes only names from this definition, and all else from the current one. */
    private static TableDefinition withColumnNames(ObjectReference table, ByteReader in) {
        TableDefinition.Draft draft =
                new TableDefinition.Draft(table.id(), table.schema(), table.name(), SchemaCommand.Lifetime.PERMANENT);
        for (String name : Lists.read(in, in::text)) {
            draft.columns.add(ColumnDefinition.plain(draft.columns.size(), name, Types.UNKNOWN));
        }
        return draft.build();
    }
}
