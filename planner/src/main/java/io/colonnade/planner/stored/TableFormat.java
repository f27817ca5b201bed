package io.colonnade.planner.stored;

import io.colonnade.planner.catalog.CheckDefinition;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.ForeignKeyDefinition;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.catalog.StoredExpression;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.parse.Parser;
import io.colonnade.planner.syntax.ConstraintSpec;
import io.colonnade.planner.syntax.Definition;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.SchemaCommand;
import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.ByteWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A table's columns, indexes and constraints. Expressions are kept as SQL, and choices by their places in these lists. */
final class TableFormat {
    private static final List<ColumnDefinition.Source> SOURCES = List.of(
            ColumnDefinition.Source.ORDINARY,
            ColumnDefinition.Source.SERIAL,
            ColumnDefinition.Source.IDENTITY_BY_DEFAULT,
            ColumnDefinition.Source.IDENTITY_ALWAYS,
            ColumnDefinition.Source.GENERATED,
            ColumnDefinition.Source.INDEXED_EXPRESSION,
            ColumnDefinition.Source.DROPPED);
    private static final List<IndexDefinition.Role> ROLES = List.of(
            IndexDefinition.Role.PRIMARY_KEY,
            IndexDefinition.Role.UNIQUE_CONSTRAINT,
            IndexDefinition.Role.UNIQUE_INDEX,
            IndexDefinition.Role.INDEX,
            IndexDefinition.Role.FOREIGN_KEY);
    private static final List<ConstraintSpec.Timing> TIMINGS = List.of(
            ConstraintSpec.Timing.NOT_DEFERRABLE,
            ConstraintSpec.Timing.INITIALLY_IMMEDIATE,
            ConstraintSpec.Timing.INITIALLY_DEFERRED);
    private static final List<ConstraintSpec.Action> ACTIONS = List.of(
            ConstraintSpec.Action.NO_ACTION,
            ConstraintSpec.Action.RESTRICT,
            ConstraintSpec.Action.CASCADE,
            ConstraintSpec.Action.SET_NULL,
            ConstraintSpec.Action.SET_DEFAULT);

    private TableFormat() {}

    static void write(TableDefinition table, ByteWriter out) {
        out.number(table.storageId());
        Lists.write(table.storedColumns(), out, column -> writeColumn(column, out));
        Lists.write(table.indexes(), out, index -> writeIndex(index, out));
        Lists.write(
                table.checks(),
                out,
                check -> writeExpression(
                        check.condition(), out.number(check.id()).text(check.name())));
        Lists.write(table.foreignKeys(), out, key -> writeForeignKey(key, out));
    }

    static TableDefinition read(int id, String schema, String name, ByteReader in) {
        TableDefinition.Draft draft = new TableDefinition.Draft(id, schema, name, SchemaCommand.Lifetime.PERMANENT);
        draft.storageId = in.integer();
        for (int left = in.count(); left > 0; left--) {
            draft.columns.add(readColumn(draft.columns.size(), in));
        }
        draft.indexes.addAll(Lists.read(in, () -> readIndex(in)));
        draft.checks.addAll(Lists.read(in, () -> new CheckDefinition(in.integer(), in.text(), readExpression(in))));
        draft.foreignKeys.addAll(Lists.read(in, () -> readForeignKey(in)));
        return draft.build();
    }

    private static void writeColumn(ColumnDefinition column, ByteWriter out) {
        TypeFormat.write(column.type(), out.text(column.name()));
        StoredExpression expression = column.expression();
        out.flag(column.notNull()).number(SOURCES.indexOf(column.source())).flag(expression != null);
        if (expression != null) {
            writeExpression(expression, out);
        }
        out.number(column.sequenceId());
    }

    private static ColumnDefinition readColumn(int ordinal, ByteReader in) {
        return new ColumnDefinition(
                ordinal,
                in.text(),
                TypeFormat.read(in),
                in.flag(),
                choice(SOURCES, in),
                in.flag() ? readExpression(in) : null,
                in.integer());
    }

    private static void writeIndex(IndexDefinition index, ByteWriter out) {
        out.number(index.id()).text(index.name()).number(ROLES.indexOf(index.role()));
        Lists.writeNumbers(index.columns(), out);
        out.number(index.predicateColumn()).flag(index.nullsNotDistinct()).number(TIMINGS.indexOf(index.timing()));
    }

    private static IndexDefinition readIndex(ByteReader in) {
        return new IndexDefinition(
                in.integer(),
                in.text(),
                choice(ROLES, in),
                Lists.read(in, in::integer),
                in.integer(),
                in.flag(),
                choice(TIMINGS, in));
    }

    private static void writeForeignKey(ForeignKeyDefinition key, ByteWriter out) {
        Lists.writeNumbers(key.columns(), out.number(key.id()).text(key.name()));
        Lists.writeNumbers(key.parentColumns(), out.number(key.parentId()));
        out.number(key.parentIndexId()).flag(key.matchFull());
        out.number(ACTIONS.indexOf(key.onDelete())).number(ACTIONS.indexOf(key.onUpdate()));
        out.number(TIMINGS.indexOf(key.timing()));
    }

    private static ForeignKeyDefinition readForeignKey(ByteReader in) {
        return new ForeignKeyDefinition(
                in.integer(),
                in.text(),
                Lists.read(in, in::integer),
                in.integer(),
                Lists.read(in, in::integer),
                in.integer(),
                in.flag(),
                choice(ACTIONS, in),
                choice(ACTIONS, in),
                choice(TIMINGS, in));
    }

    private static void writeExpression(StoredExpression expression, ByteWriter out) {
        out.text(expression.text()).text(expression.tableName());
        Lists.write(
                expression.columns().entrySet(),
                out,
                column -> out.text(column.getKey()).number(column.getValue()));
        SourcesFormat.write(expression.sources(), out);
    }

    private static StoredExpression readExpression(ByteReader in) {
        Definition<Expression> definition = Parser.expression(in.text());
        String tableName = in.text();
        Map<String, Integer> columns = new LinkedHashMap<>();
        for (int left = in.count(); left > 0; left--) {
            columns.put(in.text(), in.integer());
        }
        return new StoredExpression(definition, tableName, columns, SourcesFormat.read(in));
    }

    private static <T> T choice(List<T> choices, ByteReader in) {
        return choices.get(in.upTo(choices.size() - 1));
    }
}
