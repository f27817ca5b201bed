package io.colonnade.planner.catalog;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One version of everything that a database defines. Forks share it until one of them changes it. */
public final class Catalog {
    public static final String PUBLIC = "public";
    public static final String SYSTEM = "pg_catalog";
    public static final String TEMPORARY_PREFIX = "pg_temp_";

    /** The column number under which a comment on a whole object is kept. */
    public static final int WHOLE_OBJECT = -1;

    public static final int PUBLIC_ID = 2200;

    private static final char RELATION = 'r';
    private static final char INDEX = 'i';
    private static final char TYPE = 't';

    public static final Catalog INITIAL =
            new Catalog(new ShardedMap<>(), new ShardedMap<>(), Map.of()).with(new SchemaDefinition(PUBLIC_ID, PUBLIC));

    // Objects and schemas by Integer id, comments by a Long, extensions by name: one map, so that versions merge.
    private final ShardedMap<Object, Object> entries;
    // An index's name leads to its table.
    private final ShardedMap<String, SchemaObject> names;
    private final Map<String, SchemaDefinition> schemas;
    private volatile @Nullable List<SchemaObject> objects;

    private Catalog(
            ShardedMap<Object, Object> entries,
            ShardedMap<String, SchemaObject> names,
            Map<String, SchemaDefinition> schemas) {
        this.entries = entries;
        this.names = names;
        this.schemas = schemas;
    }

    public Collection<SchemaDefinition> schemas() {
        return Collections.unmodifiableCollection(schemas.values());
    }

    public @Nullable SchemaDefinition schema(String name) {
        return schemas.get(name);
    }

    /** In the order of their ids, which is that of their creation. */
    public List<SchemaObject> objects() {
        List<SchemaObject> known = objects;
        if (known == null) {
            Map<Integer, SchemaObject> byId = new TreeMap<>();
            for (Object entry : entries.values()) {
                if (entry instanceof SchemaObject object) {
                    byId.put(object.id(), object);
                }
            }
            known = List.copyOf(byId.values());
            objects = known;
        }
        return known;
    }

    public List<TableDefinition> tables() {
        List<TableDefinition> tables = new ArrayList<>();
        for (SchemaObject object : objects()) {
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
        return names.get(key(RELATION, schema, name));
    }

    public @Nullable EnumDefinition enumType(String schema, String name) {
        return (EnumDefinition) names.get(key(TYPE, schema, name));
    }

    /** The table that has an index of this name. */
    public @Nullable TableDefinition indexedTable(String schema, String indexName) {
        return (TableDefinition) names.get(key(INDEX, schema, indexName));
    }

    /** The comment on an object, index or constraint, or on one column of it. */
    public @Nullable String comment(int id, int column) {
        return (String) entries.get(commentKey(id, column));
    }

    public boolean hasExtension(String name) {
        return entries.get(name) != null;
    }

    public Catalog with(SchemaObject object) {
        return changed(object.id(), object);
    }

    public Catalog with(SchemaDefinition schema) {
        return changed(schema.id(), schema);
    }

    /** Comments on the object and its parts go with it. */
    public Catalog without(int id) {
        Catalog rest = changed(id, null).withComment(id, WHOLE_OBJECT, null);
        int columns =
                object(id) instanceof ViewDefinition view ? view.columnNames().size() : 0;
        if (object(id) instanceof TableDefinition table) {
            columns = table.storedColumns().size();
            // A foreign key shares its id with its index.
            for (IndexDefinition index : table.indexes()) {
                rest = rest.withComment(index.id(), WHOLE_OBJECT, null);
            }
            for (CheckDefinition check : table.checks()) {
                rest = rest.withComment(check.id(), WHOLE_OBJECT, null);
            }
        }
        for (int column = 0; column < columns; column++) {
            rest = rest.withComment(id, column, null);
        }
        return rest;
    }

    public Catalog withComment(int id, int column, @Nullable String text) {
        return changed(commentKey(id, column), text);
    }

    public Catalog withExtension(String name, boolean installed) {
        return changed(name, installed ? Boolean.TRUE : null);
    }

    /** The keys under which the versions differ: an Integer for an object or schema, a Long for a comment, or an extension. */
    public Set<Object> differences(Catalog other) {
        return entries.differences(other.entries);
    }

    /** What stands under one of the keys that {@link #differences} gives. */
    public @Nullable Object entry(Object key) {
        return entries.get(key);
    }

    /** Applies to {@code target} the changes that lead from {@code base} to this version. Locks keep them apart. */
    public Catalog rebased(Catalog base, Catalog target) {
        if (base == target || base == this) {
            return base == this ? target : this;
        }
        Catalog merged = target;
        for (Object key : entries.differences(base.entries)) {
            merged = merged.changed(key, entries.get(key));
        }
        return merged;
    }

    /** A name that another object has taken over meanwhile, as in a swap, stays with that one. */
    private Catalog changed(Object key, @Nullable Object entry) {
        Object old = entries.get(key);
        if (old == entry) {
            return this;
        }
        ShardedMap<String, SchemaObject> newNames = names;
        for (String name : namesOf(old)) {
            newNames = newNames.get(name) == old ? newNames.with(name, null) : newNames;
        }
        for (String name : namesOf(entry)) {
            newNames = newNames.with(name, (SchemaObject) entry);
        }
        Map<String, SchemaDefinition> newSchemas = schemas;
        if (old instanceof SchemaDefinition || entry instanceof SchemaDefinition) {
            newSchemas = new LinkedHashMap<>(schemas);
            if (old instanceof SchemaDefinition schema && schemas.get(schema.name()) == schema) {
                newSchemas.remove(schema.name());
            }
            if (entry instanceof SchemaDefinition schema) {
                newSchemas.put(schema.name(), schema);
            }
        }
        return new Catalog(entries.with(key, entry), newNames, newSchemas);
    }

    private static List<String> namesOf(@Nullable Object entry) {
        List<String> keys = new ArrayList<>();
        if (entry instanceof SchemaObject object) {
            keys.add(key(object instanceof EnumDefinition ? TYPE : RELATION, object.schema(), object.name()));
        }
        if (entry instanceof TableDefinition table) {
            for (IndexDefinition index : table.indexes()) {
                if (index.role() != IndexDefinition.Role.FOREIGN_KEY) {
                    keys.add(key(INDEX, table.schema(), index.name()));
                }
            }
        }
        return keys;
    }

    private static Long commentKey(int id, int column) {
        return ((long) id << Integer.SIZE) + column;
    }

    private static String key(char kind, String schema, String name) {
        return kind + schema + '\0' + name;
    }
}
