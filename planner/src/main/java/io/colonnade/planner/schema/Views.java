package io.colonnade.planner.schema;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.results.BoundQuery;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.catalog.SourceLog;
import io.colonnade.planner.catalog.Sources;
import io.colonnade.planner.catalog.ViewDefinition;
import io.colonnade.planner.syntax.Alteration;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.ParsedStatement;
import io.colonnade.planner.syntax.SchemaCommand;
import io.colonnade.planner.types.SqlType;
import java.util.ArrayList;
import java.util.List;

/** CREATE and ALTER VIEW. */
final class Views {
    private final CatalogEditor editor;

    Views(CatalogEditor editor) {
        this.editor = editor;
    }

    void create(SchemaCommand.CreateView command, ParsedStatement statement) {
        SourceLog log = new SourceLog();
        BoundQuery bound = editor.context
                .binder(statement.literals(), editor.namespace().recording(log))
                .query(command.query().tree());
        List<String> outputNames = new ArrayList<>();
        List<SqlType> types = new ArrayList<>();
        for (OutputColumn column : bound.columns()) {
            outputNames.add(column.name());
            types.add(column.type().storable());
        }
        Sources sources = log.sources(outputNames);
        editor.dependOn(sources);
        boolean temporary = command.temporary();
        for (Sources.Source source : sources.objects().values()) {
            temporary |= source.schema().startsWith(Catalog.TEMPORARY_PREFIX);
        }
        List<String> names = columnNames(command.columns(), bound.columns());
        String schema = editor.schemaFor(command.name(), temporary);
        SchemaObject old = command.orReplace()
                ? editor.catalog().relation(schema, command.name().name())
                : null;
        if (old == null) {
            editor.claimName(schema, command.name().name(), false);
        } else {
            requireReplaceable(old, names, types, sources);
            keepColumnsForReaders((ViewDefinition) old);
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
                log.columnsRead()));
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
        keepColumnsForReaders(view);
        names.set(names.indexOf(rename.column().text()), rename.to().text());
        editor.put(view.named(view.schema(), view.name(), names));
    }

    private void keepColumnsForReaders(ViewDefinition view) {
        for (ViewDefinition reader : editor.viewsUsing(view.id())) {
            editor.put(reader.withSources(reader.sources().knowing(view)));
        }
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

    private void requireReplaceable(SchemaObject old, List<String> names, List<SqlType> types, Sources sources) {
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

    private void requireNoCycle(ViewDefinition replaced, Sources sources) {
        for (Sources.Source source : sources.objects().values()) {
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
}
