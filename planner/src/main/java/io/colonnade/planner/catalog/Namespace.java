package io.colonnade.planner.catalog;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds what names stand for, in one version of the catalog and through one search path. */
public final class Namespace {
    private static final String TEMPORARY_ALIAS = "pg_temp";

    private final Catalog catalog;
    private final List<String> searchPath;
    private final String temporarySchema;
    private final SystemViews systemViews;
    private final Map<String, SchemaObject> sources;
    private final @Nullable Map<String, SchemaObject> log;

    public Namespace(Catalog catalog, List<String> searchPath, String temporarySchema, SystemViews systemViews) {
        this.catalog = catalog;
        this.searchPath = searchPath;
        this.temporarySchema = temporarySchema;
        this.systemViews = systemViews;
        sources = Map.of();
        log = null;
    }

    private Namespace(Namespace origin, Map<String, SchemaObject> sources, @Nullable Map<String, SchemaObject> log) {
        catalog = origin.catalog;
        searchPath = origin.searchPath;
        temporarySchema = origin.temporarySchema;
        systemViews = origin.systemViews;
        this.sources = sources;
        this.log = log;
    }

    /** The names as the body of a view must see them. */
    public Namespace inside(ViewDefinition body) {
        return inside(body.sources());
    }

    /** The names, with those in {@code known} standing for what they did when they were {@link #recording recorded}. */
    public Namespace inside(Map<String, SchemaObject> known) {
        return new Namespace(this, known, null);
    }

    /** The same names, with each one that is found noted in {@code found}, as {@link ViewDefinition#sources}. */
    public Namespace recording(Map<String, SchemaObject> found) {
        return new Namespace(this, Map.of(), found);
    }

    public Catalog catalog() {
        return catalog;
    }

    public List<FolderTable> folderTables() {
        return systemViews.folderTables();
    }

    public String temporarySchema() {
        return temporarySchema;
    }

    /** The schemas of the search path that exist. */
    public List<String> currentSchemas() {
        List<String> existing = new ArrayList<>();
        for (String schema : searchPath) {
            if (hasSchema(schema)) {
                existing.add(schema);
            }
        }
        return existing;
    }

    public boolean hasSchema(String schema) {
        return catalog.schema(schema) != null || systemViews.hasSchema(schema);
    }

    /** Whether the object is not another connection's temporary one. */
    public boolean canSee(SchemaObject object) {
        return !object.schema().startsWith(Catalog.TEMPORARY_PREFIX)
                || object.schema().equals(temporarySchema);
    }

    /** The schemas in which a name is looked for, in order. */
    public List<String> schemasFor(QualifiedName name) {
        String schema = name.schema();
        if (schema != null) {
            return List.of(schema.equals(TEMPORARY_ALIAS) ? temporarySchema : schema);
        }
        List<String> schemas = new ArrayList<>(searchPath.size() + 2);
        schemas.add(temporarySchema);
        schemas.add(Catalog.SYSTEM);
        schemas.addAll(searchPath);
        return schemas;
    }

    /** A table, view, system view or sequence. */
    public @Nullable SchemaObject findRelation(QualifiedName name) {
        String written = "relation " + name.schema() + '\0' + name.name();
        SchemaObject source = sources.get(written);
        if (source != null) {
            SchemaObject current =
                    source instanceof TableDefinition table ? withCurrentTypes(table) : catalog.object(source.id());
            return current == null ? systemViews.find(source.schema(), source.name()) : current;
        }
        for (String schema : schemasFor(name)) {
            SchemaObject found = catalog.relation(schema, name.name());
            found = found == null ? systemViews.find(schema, name.name()) : found;
            if (found != null && canSee(found)) {
                return noted(written, found);
            }
        }
        return null;
    }

    public @Nullable EnumDefinition findType(QualifiedName name) {
        String written = "type " + name.schema() + '\0' + name.name();
        SchemaObject source = sources.get(written);
        if (source != null) {
            return (EnumDefinition) catalog.object(source.id());
        }
        for (String schema : schemasFor(name)) {
            EnumDefinition found = catalog.enumType(schema, name.name());
            if (found != null) {
                return noted(written, found);
            }
        }
        return null;
    }

    /** The table that has an index of this name. */
    public @Nullable TableDefinition findIndexedTable(QualifiedName indexName) {
        for (String schema : schemasFor(indexName)) {
            TableDefinition table = catalog.indexedTable(schema, indexName.name());
            if (table != null && canSee(table)) {
                return table;
            }
        }
        return null;
    }

    public SchemaObject relation(QualifiedName name) {
        SchemaObject found = findRelation(name);
        if (found == null) {
            throw new SqlError(SqlState.UNDEFINED_TABLE, "relation \"" + name + "\" does not exist").at(name.token());
        }
        return found;
    }

    public TableDefinition table(QualifiedName name) {
        if (relation(name) instanceof TableDefinition table) {
            return table;
        }
        throw new SqlError(SqlState.WRONG_OBJECT_TYPE, "\"" + name.name() + "\" is not a table").at(name.token());
    }

    public SequenceDefinition sequence(QualifiedName name) {
        if (relation(name) instanceof SequenceDefinition sequence) {
            return sequence;
        }
        throw new SqlError(SqlState.WRONG_OBJECT_TYPE, "\"" + name.name() + "\" is not a sequence").at(name.token());
    }

    /** The table's columns as they were, with its storage, indexes and enum labels as they are. */
    private TableDefinition withCurrentTypes(TableDefinition recorded) {
        TableDefinition current = catalog.table(recorded.id());
        if (current == recorded) {
            return current;
        }
        TableDefinition.Draft draft = current.draft();
        draft.name = recorded.name();
        draft.schema = recorded.schema();
        for (ColumnDefinition column : current.columns()) {
            draft.replace(
                    column.ordinal() < recorded.storedColumns().size()
                            ? column.named(recorded.column(column.ordinal()).name())
                            : column.withSource(ColumnDefinition.Source.DROPPED, null, 0));
        }
        int known = recorded.storedColumns().size();
        draft.indexes.removeIf(index -> index.predicateColumn() >= known || Collections.max(index.columns()) >= known);
        return draft.build();
    }

    private <T extends SchemaObject> T noted(String written, T found) {
        if (log != null) {
            log.put(written, found);
        }
        return found;
    }
}
