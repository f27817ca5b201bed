package io.colonnade.planner.schema;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.results.BoundQuery;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.catalog.ViewDefinition;
import io.colonnade.planner.keyed.PlanNodes;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.syntax.Alteration;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.ParsedStatement;
import io.colonnade.planner.syntax.SchemaCommand;
import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.transaction.LockMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** CREATE and ALTER VIEW. */
final class Views {
    private final CatalogEditor editor;

    Views(CatalogEditor editor) {
        this.editor = editor;
    }

    void create(SchemaCommand.CreateView command, ParsedStatement statement) {
        Map<String, SchemaObject> sources = new HashMap<>();
        BoundQuery bound = editor.context
                .binder(statement.literals(), editor.namespace().recording(sources))
                .query(command.query().tree());
        boolean temporary = command.temporary();
        for (SchemaObject source : sources.values()) {
            editor.lock(source.id(), LockMode.SHARE);
            temporary |= source.schema().startsWith(Catalog.TEMPORARY_PREFIX);
        }
        List<String> names = columnNames(command.columns(), bound.columns());
        List<SqlType> types = new ArrayList<>();
        for (OutputColumn column : bound.columns()) {
            types.add(column.type().storable());
        }
        String schema = editor.schemaFor(command.name(), temporary);
        SchemaObject old = command.orReplace()
                ? editor.catalog().relation(schema, command.name().name())
                : null;
        if (old == null) {
            editor.claimName(schema, command.name().name(), false);
        } else {
            requireReplaceable(old, names, types, sources);
        }
        int id = old == null ? editor.newId() : old.id();
        editor.put(new ViewDefinition(
                id,
                schema,
                command.name().name(),
                statement.keep(command.query()),
                names,
                types,
                sources,
                columnsRead(bound.plan())));
    }

    void renameColumn(ViewDefinition view, Alteration.RenameColumn rename) {
        List<String> names = new ArrayList<>(view.columnNames());
        if (!names.contains(rename.column().text())) {
            throw new SqlError(SqlState.UNDEFINED_COLUMN, "column \"" + rename.column() + "\" does not exist");
        } else if (names.contains(rename.to().text())) {
            throw new SqlError(
                    SqlState.DUPLICATE_COLUMN,
                    "column \"" + rename.to() + "\" of relation \"" + view.name() + "\" already exists");
        }
        for (SchemaObject object : editor.catalog().objects()) {
            if (object instanceof ViewDefinition other && other.dependsOn(view.id())) {
                throw SqlError.unsupported("renaming a column of a view that the view " + other.name() + " reads");
            }
        }
        names.set(names.indexOf(rename.column().text()), rename.to().text());
        editor.put(view.named(view.schema(), view.name(), names));
    }

    /** The query's names for its columns, with the first few replaced. */
    static List<String> columnNames(List<Name> given, List<OutputColumn> columns) {
        if (given.size() > columns.size()) {
            throw new SqlError(SqlState.SYNTAX_ERROR, "too many column names were specified");
        }
        List<String> names = new ArrayList<>();
        for (OutputColumn column : columns) {
            String name = names.size() < given.size() ? given.get(names.size()).text() : column.name();
            if (names.contains(name)) {
                throw new SqlError(SqlState.DUPLICATE_COLUMN, "column \"" + name + "\" specified more than once");
            }
            names.add(name);
        }
        return names;
    }

    private void requireReplaceable(
            SchemaObject old, List<String> names, List<SqlType> types, Map<String, SchemaObject> sources) {
        if (!(old instanceof ViewDefinition view)) {
            throw new SqlError(SqlState.WRONG_OBJECT_TYPE, "\"" + old.name() + "\" is not a view");
        }
        int count = view.columnNames().size();
        if (names.size() < count) {
            throw new SqlError(SqlState.INVALID_TABLE_DEFINITION, "cannot drop columns from view");
        }
        for (int i = 0; i < count; i++) {
            if (!names.get(i).equals(view.columnNames().get(i))
                    || !types.get(i).equals(view.columnTypes().get(i))) {
                throw new SqlError(
                        SqlState.INVALID_TABLE_DEFINITION,
                        "cannot change the name or data type of view column \""
                                + view.columnNames().get(i) + "\"");
            }
        }
        requireNoCycle(view, sources);
    }

    private void requireNoCycle(ViewDefinition replaced, Map<String, SchemaObject> sources) {
        for (SchemaObject source : sources.values()) {
            if (source.id() == replaced.id()) {
                throw new SqlError(
                        SqlState.INVALID_OBJECT_DEFINITION,
                        "infinite recursion detected in rules for relation \"" + replaced.name() + "\"");
            }
            if (editor.catalog().object(source.id()) instanceof ViewDefinition inner) {
                requireNoCycle(replaced, inner.sources());
            }
        }
    }

    private static Map<Integer, Set<Integer>> columnsRead(Plan plan) {
        Set<Column> read = new HashSet<>(plan.outputs());
        List<Plan> nodes = PlanNodes.of(plan);
        for (Plan node : nodes) {
            read.addAll(Plans.columnsRead(node));
        }
        Map<Integer, Set<Integer>> ordinals = new HashMap<>();
        for (Plan node : nodes) {
            if (node instanceof Plan.Scan scan && scan.relation() instanceof TableDefinition table) {
                ordinals.putIfAbsent(table.id(), new HashSet<>());
                for (int i = 0; i < scan.outputs().size(); i++) {
                    if (read.contains(scan.outputs().get(i))) {
                        requireNonNull(ordinals.get(table.id()))
                                .add(scan.ordinals().get(i));
                    }
                }
            }
        }
        return ordinals;
    }
}
