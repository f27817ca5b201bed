package io.colonnade.planner.stored;

import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.EnumDefinition;
import io.colonnade.planner.catalog.SchemaDefinition;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.catalog.SequenceDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.catalog.ViewDefinition;
import io.colonnade.planner.parse.Parser;
import io.colonnade.planner.types.EnumType;
import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.ByteWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The catalog as definitions under keys, so that a change of one object stores only that object. */
public final class CatalogFormat {
    private CatalogFormat() {}

    /** What leads from one version to another, without temporary objects. Null stands for a removal. */
    public static Map<String, byte @Nullable []> changes(Catalog before, Catalog after) {
        Map<String, byte @Nullable []> changes = new TreeMap<>();
        for (Object key : after == before ? Set.of() : after.differences(before)) {
            Object entry = after.entry(key);
            if (!((entry == null ? before.entry(key) : entry) instanceof SchemaObject object && object.isTemporary())) {
                String name =
                        (key instanceof Integer ? "object " : key instanceof Long ? "comment " : "extension ") + key;
                byte[] definition = entry != null
                        ? write(entry)
                        : key.equals(Catalog.PUBLIC_ID)
                                ? new ByteWriter().text("none").toArray()
                                : null;
                if (definition != null) {
                    // What could not be read back must fail now, and not when the file is next opened.
                    with(Catalog.INITIAL, name, definition);
                }
                changes.put(name, definition);
            }
        }
        return changes;
    }

    /** The catalog of a file, which has not stored the schema public unless that has changed. */
    public static Catalog read(Map<String, byte[]> definitions) {
        Catalog catalog = Catalog.INITIAL;
        for (Map.Entry<String, byte[]> definition : definitions.entrySet()) {
            catalog = with(catalog, definition.getKey(), definition.getValue());
        }
        return catalog;
    }

    private static byte[] write(Object entry) {
        ByteWriter out = new ByteWriter();
        if (entry instanceof SchemaDefinition schema) {
            out.text("schema").text(schema.name());
        } else if (entry instanceof SchemaObject object) {
            writeObject(object, out.text(object.kind()).text(object.schema()).text(object.name()));
        } else if (entry instanceof String comment) {
            out.text(comment);
        }
        return out.toArray();
    }

    private static void writeObject(SchemaObject object, ByteWriter out) {
        if (object instanceof TableDefinition table) {
            TableFormat.write(table, out);
        } else if (object instanceof ViewDefinition view) {
            Lists.write(view.columnNames(), out.text(view.query().text()), out::text);
            Lists.write(view.columnTypes(), out, type -> TypeFormat.write(type, out));
            SourcesFormat.write(view.sources(), out);
            Lists.write(
                    view.columnsRead().entrySet(),
                    out,
                    read -> Lists.writeNumbers(read.getValue(), out.number(read.getKey())));
        } else if (object instanceof SequenceDefinition sequence) {
            SequenceDefinition.Range range = sequence.range();
            TypeFormat.write(range.type(), out.number(sequence.storageId()));
            out.number(range.start())
                    .number(range.increment())
                    .number(range.minimum())
                    .number(range.maximum());
            out.flag(range.cycle()).number(sequence.ownerId()).number(sequence.ownerColumn());
        } else {
            TypeFormat.write(((EnumDefinition) object).type(), out);
        }
    }

    private static Catalog with(Catalog catalog, String name, byte[] definition) {
        ByteReader in = new ByteReader(definition);
        String key = name.substring(name.indexOf(' ') + 1);
        if (name.startsWith("extension ")) {
            return catalog.withExtension(key, true);
        } else if (name.startsWith("comment ")) {
            long idAndColumn = Long.parseLong(key);
            int column = (int) idAndColumn;
            return catalog.withComment((int) ((idAndColumn - column) >> Integer.SIZE), column, in.text());
        }
        int id = Integer.parseInt(key);
        String kind = in.text();
        return switch (kind) {
            case "none" -> catalog.without(id);
            case "schema" -> catalog.with(new SchemaDefinition(id, in.text()));
            case "table" -> catalog.with(TableFormat.read(id, in.text(), in.text(), in));
            case "view" -> catalog.with(readView(id, in));
            case "sequence" -> catalog.with(readSequence(id, in));
            case "type" -> catalog.with(new EnumDefinition(id, in.text(), in.text(), (EnumType) TypeFormat.read(in)));
            default -> throw new ByteReader.Malformed("an object is of the unknown kind " + kind);
        };
    }

    private static ViewDefinition readView(int id, ByteReader in) {
        return new ViewDefinition(
                id,
                in.text(),
                in.text(),
                Parser.query(in.text()),
                Lists.read(in, in::text),
                Lists.read(in, () -> TypeFormat.read(in)),
                SourcesFormat.read(in),
                readColumnsRead(in));
    }

    private static Map<Integer, Set<Integer>> readColumnsRead(ByteReader in) {
        Map<Integer, Set<Integer>> columns = new HashMap<>();
        for (int left = in.count(); left > 0; left--) {
            columns.put(in.integer(), new HashSet<>(Lists.read(in, in::integer)));
        }
        return columns;
    }

    private static SequenceDefinition readSequence(int id, ByteReader in) {
        return new SequenceDefinition(
                id,
                in.text(),
                in.text(),
                in.integer(),
                new SequenceDefinition.Range(
                        TypeFormat.read(in), in.number(), in.number(), in.number(), in.number(), in.flag()),
                in.integer(),
                in.integer());
    }
}
