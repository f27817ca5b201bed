package io.colonnade.planner.catalog;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One version of everything that a database defines. Forks share it until one of them changes it. */
public final class Catalog {
    public static final String PUBLIC = "public";
    public static final String SYSTEM = "pg_catalog";
    public static final String TEMPORARY_PREFIX = "pg_temp_";

    /** The column number under which a comment on a whole object is kept. */
    public static final int WHOLE_OBJECT = -1;

    private static final int PUBLIC_ID = 2200;

    public static final Catalog INITIAL = new Catalog(Map.of()).with(new SchemaDefinition(PUBLIC_ID, PUBLIC));

    // Objects and schemas by Integer id, comments by a Long, extensions by name: one map, so that versions merge.
    private final Map<Object, Object> entries;
    private final Map<String, SchemaDefinition> schemas = new LinkedHashMap<>();
    private final List<SchemaObject> objects = new ArrayList<>();
    private final Map<String, SchemaObject> relations = new HashMap<>();
    private final Map<String, EnumDefinition> enums = new HashMap<>();

    private Catalog(Map<Object, Object> entries) {
        this.entries = entries;
        for (Object entry : entries.values()) {
            if (entry instanceof SchemaDefinition schema) {
                schemas.put(schema.name(), schema);
            } else if (entry instanceof SchemaObject object) {
                objects.add(object);
                if (object instanceof EnumDefinition type) {
                    enums.put(key(type.schema(), type.name()), type);
                } else {
                    relations.put(key(object.schema(), object.name()), object);
                }
            }
        }
    }

    public Collection<SchemaDefinition> schemas() {
        return Collections.unmodifiableCollection(schemas.values());
    }

    public @Nullable SchemaDefinition schema(String name) {
        return schemas.get(name);
    }

    /** In the order of their creation. */
    public List<SchemaObject> objects() {
        return Collections.unmodifiableList(objects);
    }

    public List<TableDefinition> tables() {
        List<TableDefinition> tables = new ArrayList<>();
        for (SchemaObject object : objects) {
            if (object instanceof TableDefinition table) {
                tables.add(table);
            }
        }
        return tables;
    }

    public @Nullable SchemaObject object(int id) {
        return entries.get(id) instanceof SchemaObject object ? object : null;
    }

    public TableDefinition table(int id) {
        return (TableDefinition) requireNonNull(entries.get(id));
    }

    public SequenceDefinition sequence(int id) {
        return (SequenceDefinition) requireNonNull(entries.get(id));
    }

    /** A table, view or sequence. */
    public @Nullable SchemaObject relation(String schema, String name) {
        return relations.get(key(schema, name));
    }

    public @Nullable EnumDefinition enumType(String schema, String name) {
        return enums.get(key(schema, name));
    }

    /** The table that has an index of this name. */
    public @Nullable TableDefinition indexedTable(String schema, String indexName) {
        for (SchemaObject object : objects) {
            if (object instanceof TableDefinition table
                    && table.schema().equals(schema)
                    && table.findIndex(indexName) != null) {
                return table;
            }
        }
        return null;
    }

    /** The comment on an object, index or constraint, or on one column of it. */
    public @Nullable String comment(int id, int column) {
        return (String) entries.get(commentKey(id, column));
    }

    public boolean hasExtension(String name) {
        return entries.containsKey(name);
    }

    public Catalog with(SchemaObject object) {
        return changed(object.id(), object);
    }

    public Catalog with(SchemaDefinition schema) {
        return changed(schema.id(), schema);
    }

    public Catalog without(int id) {
        return changed(id, null);
    }

    public Catalog withComment(int id, int column, @Nullable String text) {
        return changed(commentKey(id, column), text);
    }

    public Catalog withExtension(String name, boolean installed) {
        return changed(name, installed ? Boolean.TRUE : null);
    }

    /** Applies to {@code target} the changes that lead from {@code base} to this version. Locks keep them apart. */
    public Catalog rebased(Catalog base, Catalog target) {
        if (base == target || base == this) {
            return base == this ? target : this;
        }
        Map<Object, Object> merged = new LinkedHashMap<>(target.entries);
        for (Object key : base.entries.keySet()) {
            if (!entries.containsKey(key)) {
                merged.remove(key);
            }
        }
        for (Map.Entry<Object, Object> entry : entries.entrySet()) {
            if (base.entries.get(entry.getKey()) != entry.getValue()) {
                merged.put(entry.getKey(), entry.getValue());
            }
        }
        return new Catalog(merged);
    }

    private Catalog changed(Object key, @Nullable Object entry) {
        Map<Object, Object> copy = new LinkedHashMap<>(entries);
        if (entry == null) {
            copy.remove(key);
        } else {
            copy.put(key, entry);
        }
        return new Catalog(copy);
    }

    private static Long commentKey(int id, int column) {
        return ((long) id << Integer.SIZE) + column;
    }

    private static String key(String schema, String name) {
        return schema + '\0' + name;
    }
}
