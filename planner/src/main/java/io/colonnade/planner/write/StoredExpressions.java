package io.colonnade.planner.write;

import io.colonnade.error.SqlError;
import io.colonnade.planner.bind.Binder;
import io.colonnade.planner.bind.Clause;
import io.colonnade.planner.bind.Scope;
import io.colonnade.planner.catalog.CheckDefinition;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.SequenceDefinition;
import io.colonnade.planner.catalog.StoredExpression;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.Volatility;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.SequenceUse;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Literals;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Binds the defaults, checks and generation rules that a table's definition keeps. */
public final class StoredExpressions {
    private StoredExpressions() {}

    /** A new plan column for each stored column. */
    public static List<Column> layout(TableDefinition table) {
        List<Column> layout = new ArrayList<>();
        for (ColumnDefinition column : table.storedColumns()) {
            layout.add(new Column(column.name(), column.type()));
        }
        return layout;
    }

    /** What a column holds when a statement gives it no value. A computed column is filled in later. */
    public static Expr defaultOf(ColumnDefinition column, WriteContext context) {
        StoredExpression stored = column.expression();
        if (column.sequenceId() != 0) {
            return context.binder(Literals.NONE, context.namespace())
                    .assign(
                            nextValue(column.sequenceId(), column.type(), context),
                            column.type(),
                            column.name(),
                            SqlError.NO_POSITION);
        }
        return stored == null || column.isComputed()
                ? new Expr.Constant(column.type(), null)
                : bind(stored, List.of(), column, context);
    }

    /** The expression over {@code layout}, as a value for {@code column} or, without one, as a condition. */
    public static Expr bind(
            StoredExpression stored, List<Column> layout, @Nullable ColumnDefinition column, WriteContext context) {
        return bind(stored, layout, column == null ? Clause.CHECK : Clause.GENERATED, column, context);
    }

    /** The expression in whatever type it has over {@code layout}. */
    public static Expr value(StoredExpression stored, List<Column> layout, WriteContext context) {
        return bind(stored, layout, Clause.INDEX, null, context);
    }

    private static Expr bind(
            StoredExpression stored,
            List<Column> layout,
            Clause clause,
            @Nullable ColumnDefinition column,
            WriteContext context) {
        Binder binder = context.binder(
                stored.definition().literals(), context.namespace().inside(stored.sources()));
        Map<Column, Column> renamed = new LinkedHashMap<>();
        for (Map.Entry<String, Integer> read : stored.columns().entrySet()) {
            Column current = layout.get(read.getValue());
            renamed.put(new Column(read.getKey(), current.type()), current);
        }
        Scope scope = binder.newScope();
        scope.addTable(stored.tableName(), new ArrayList<>(renamed.keySet()));
        Expression tree = stored.definition().tree();
        try {
            Expr expr = clause == Clause.CHECK
                    ? binder.condition(tree, scope, clause)
                    : binder.expression(tree, scope, clause);
            expr = column == null ? expr : binder.assign(expr, column.type(), column.name(), tree.token());
            return Exprs.substitute(expr, renamed);
        } catch (SqlError e) {
            // The position lies in another text than the running statement's.
            throw e.movedTo(SqlError.NO_POSITION);
        }
    }

    /** Binds everything that a table keeps, to see that it is sound. */
    public static void bindAll(TableDefinition table, WriteContext context) {
        List<Column> layout = layout(table);
        for (ColumnDefinition column : table.storedColumns()) {
            StoredExpression stored = column.expression();
            if (stored != null) {
                bind(stored, layout, column, context);
            } else {
                defaultOf(column, context);
            }
        }
        for (CheckDefinition check : table.checks()) {
            bind(check.condition(), layout, null, context);
        }
    }

    private static Expr nextValue(int sequenceId, SqlType columnType, WriteContext context) {
        Kernel.Body kernel = new Kernel.Body() {
            @Override
            public Object call(Arguments arguments) {
                return context.nextValue(sequenceId);
            }
        };
        SequenceDefinition sequence = context.namespace().catalog().sequence(sequenceId);
        SqlType type = sequence.range().type().equals(columnType) ? columnType : Types.BIGINT;
        String name = SequenceUse.NEXT_VALUE_OF + sequence.schema() + "." + sequence.name();
        return new Expr.Call(
                new ScalarFunction(
                        name, List.of(), type, Volatility.VOLATILE, false, ScalarFunction.Trait.NONE, kernel),
                List.of());
    }
}
