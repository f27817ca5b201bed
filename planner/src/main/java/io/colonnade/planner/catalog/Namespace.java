package io.colonnade.planner.catalog;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.types.time.TimeContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds what names stand for, in one version of the catalog and through one search path. */
public final class Namespace {
    private static final String TEMPORARY_ALIAS = "pg_temp";

    private final Catalog catalog;
    private final List<String> searchPath;
    private final String temporarySchema;
    private final SystemViews systemViews;
    private final Sources sources;
    private final @Nullable SourceLog log;

    public Namespace(Catalog catalog, List<String> searchPath, String temporarySchema, SystemViews systemViews) {
        this.catalog = catalog;
        this.searchPath = searchPath;
        this.temporarySchema = temporarySchema;
        this.systemViews = systemViews;
        sources = Sources.NONE;
        log = null;
    }

    private Namespace(Namespace origin, Sources sources, @Nullable SourceLog log) {
        catalog = origin.catalog;
        searchPath = origin.searchPath;
        temporarySchema = origin.temporarySchema;
        systemViews = origin.systemViews;
        this.sources = sources;
        this.log = log;
    }

    /** The names as a view or stored expression must see them. */
    public Namespace inside(Sources known) {
        return new Namespace(this, known, null);
    }

    /** The names for a new view or stored expression. */
    public Namespace recording(SourceLog found) {
        return new Namespace(this, Sources.NONE, found);
    }

    public @Nullable SourceLog log() {
        return log;
    }

    /** Whether the text is one that the catalog keeps, or is about to keep. */
    public boolean isDefinition() {
        return log != null || sources != Sources.NONE;
    }

    /** The time and zone in which the text's literals are read. */
    public TimeContext literalTime(TimeContext session) {
        TimeContext written = sources.moment();
        return log != null ? log.watching(session) : written != null ? written : session;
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
        return !object.isTemporary() || object.schema().equals(temporarySchema);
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
        Sources.Source source = sources.objects().get(written);
        if (source != null) {
            return asRecorded(source);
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
        Sources.Source source = sources.objects().get(written);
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

    /** A relation with the names and columns that it had, and all else as it is. */
    private @Nullable SchemaObject asRecorded(Sources.Source source) {
        SchemaObject current = catalog.object(source.id());
        if (current instanceof TableDefinition table) {
            // The optimizer knows two readings of one table by their definition being one object.
            return Sources.Source.of(table).equals(source) ? table : asRecorded(source, table);
        } else if (current instanceof ViewDefinition view
                && !source.columnNames().isEmpty()) {
            return view.named(source.schema(), source.name(), source.columnNames());
        }
        return current == null ? systemViews.find(source.schema(), source.name()) : current;
    }

    private static TableDefinition asRecorded(Sources.Source source, TableDefinition current) {
        TableDefinition.Draft draft = current.draft();
        draft.name = source.name();
        draft.schema = source.schema();
        int known = source.columnNames().size();
        for (ColumnDefinition column : current.columns()) {
            draft.replace(
                    column.ordinal() < known
                            ? column.named(source.columnNames().get(column.ordinal()))
                            : column.withSource(ColumnDefinition.Source.DROPPED, null, 0));
        }
        draft.indexes.removeIf(index -> index.predicateColumn() >= known || Collections.max(index.columns()) >= known);
        return draft.build();
    }

    private <T extends SchemaObject> T noted(String written, T found) {
        if (log != null) {
            log.noteName(written, found);
        }
        return found;
    }
}
