package io.colonnade.planner.system;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.FolderTable;
import io.colonnade.planner.catalog.ForeignKeyDefinition;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.catalog.Namespace;
import io.colonnade.planner.catalog.SchemaDefinition;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.catalog.StoredExpression;
import io.colonnade.planner.catalog.SystemView;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.catalog.ViewDefinition;
import io.colonnade.planner.files.FileColumn;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.describe.Quoting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one session can see of the catalog. */
final class Inventory {
    /** The object id of the one role, which owns everything. */
    static final int OWNER = 10;

    private static final int FIRST_SYSTEM_SCHEMA = 11;

    final CatalogEnvironment environment;
    final Catalog catalog;
    final String database;
    private final Namespace namespace;

    Inventory(CatalogEnvironment environment) {
        this.environment = environment;
        namespace = environment.namespace();
        catalog = namespace.catalog();
        database = environment.databaseName();
    }
    /** Each schema's object id, by its name. */
    Map<String, Integer> schemas() {
        Map<String, Integer> ids = new LinkedHashMap<>();
        for (String schema : StandardViews.SCHEMAS) {
            ids.put(schema, FIRST_SYSTEM_SCHEMA + ids.size());
        }
        for (SchemaDefinition schema : catalog.schemas()) {
            ids.put(schema.name(), schema.id());
        }
        if (all(SchemaObject.class).stream().anyMatch(SchemaObject::isTemporary)) {
            ids.putIfAbsent(namespace.temporarySchema(), FIRST_SYSTEM_SCHEMA + StandardViews.SCHEMAS.size());
        }
        return ids;
    }

    <T> List<T> all(Class<T> kind) {
        return catalog.objects().stream()
                .filter(object -> kind.isInstance(object) && namespace.canSee(object))
                .map(kind::cast)
                .toList();
    }

    List<TableDefinition> tables() {
        List<TableDefinition> tables = all(TableDefinition.class);
        if (environment.describedNames() == null) {
            return tables;
        }
        Set<Integer> wanted = new HashSet<>();
        for (TableDefinition table : tables) {
            if (isDescribed(table)) {
                wanted.add(table.id());
            }
        }
        Set<Integer> listed = new HashSet<>(wanted);
        for (TableDefinition table : tables) {
            for (ForeignKeyDefinition key : table.foreignKeys()) {
                if (wanted.contains(table.id()) || wanted.contains(key.parentId())) {
                    Collections.addAll(listed, table.id(), key.parentId());
                }
            }
        }
        return tables.stream().filter(table -> listed.contains(table.id())).toList();
    }

    private boolean isDescribed(SchemaObject relation) {
        Predicate<String> names = environment.describedNames();
        return names == null || names.test(relation.name());
    }
    /** Tables, views and system views. */
    List<SchemaObject> relations() {
        List<SchemaObject> relations = new ArrayList<>(tables());
        relations.addAll(all(ViewDefinition.class));
        relations.addAll(namespace.folderTables());
        relations.addAll(StandardViews.all());
        relations.removeIf(relation -> !isDescribed(relation));
        return relations;
    }

    static List<ColumnDefinition> columns(SchemaObject relation) {
        if (relation instanceof TableDefinition table) {
            return table.columns();
        } else if (relation instanceof FolderTable file) {
            List<FileColumn> columns = file.columnsIfReadable();
            return IntStream.range(0, columns.size())
                    .mapToObj(i -> ColumnDefinition.plain(
                            i, columns.get(i).name(), columns.get(i).type().storable()))
                    .toList();
        }
        List<String> names = relation instanceof ViewDefinition view
                ? view.columnNames()
                : ((SystemView) relation).rows().columnNames();
        List<SqlType> types = relation instanceof ViewDefinition view
                ? view.columnTypes()
                : ((SystemView) relation).rows().columnTypes();
        return IntStream.range(0, names.size())
                .mapToObj(i ->
                        ColumnDefinition.plain(i, names.get(i), types.get(i).storable()))
                .toList();
    }
    /** The indexes that the user made, or that stand for a key. */
    static List<IndexDefinition> indexes(TableDefinition table) {
        return table.indexes().stream()
                .filter(index -> index.role() != IndexDefinition.Role.FOREIGN_KEY)
                .toList();
    }
    /** A column's name, or the text of the expression that an index hides in it. */
    static String keyText(TableDefinition table, int ordinal) {
        ColumnDefinition column = table.column(ordinal);
        return column.isVisible()
                ? column.name()
                : requireNonNull(column.expression()).text();
    }

    static @Nullable String predicate(TableDefinition table, IndexDefinition index) {
        return index.isPartial() ? keyText(table, index.predicateColumn()) : null;
    }
    /** The default, or the rule of a generated column. */
    @Nullable
    String expression(ColumnDefinition column) {
        if (column.source() == ColumnDefinition.Source.SERIAL) {
            return "nextval(" + Quoting.literal(relationName(column.sequenceId())) + "::regclass)";
        }
        StoredExpression expression = column.expression();
        return expression == null ? null : expression.text();
    }

    /** The name as SQL, with its schema unless the search path finds it without. */
    String relationName(long id) {
        SchemaObject object = catalog.object((int) id);
        if (object != null) {
            return object == namespace.findRelation(new QualifiedName(null, object.name(), SqlError.NO_POSITION))
                    ? Quoting.identifier(object.name())
                    : qualified(object);
        }
        for (TableDefinition table : tables()) {
            for (IndexDefinition index : indexes(table)) {
                if (index.id() == id) {
                    return (namespace.currentSchemas().contains(table.schema())
                                    ? ""
                                    : Quoting.identifier(table.schema()) + ".")
                            + Quoting.identifier(index.name());
                }
            }
        }
        return StandardViews.all().stream()
                .filter(view -> view.id() == id)
                .map(Inventory::qualified)
                .findFirst()
                .orElse(Long.toString(id));
    }

    static String qualified(SchemaObject object) {
        return Quoting.identifier(object.schema()) + "." + Quoting.identifier(object.name());
    }

    static String yesOrNo(boolean truth) {
        return truth ? "YES" : "NO";
    }
}
