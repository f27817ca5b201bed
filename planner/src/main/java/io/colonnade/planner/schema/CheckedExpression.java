package io.colonnade.planner.schema;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.Binder;
import io.colonnade.planner.bind.Clause;
import io.colonnade.planner.bind.Scope;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.SourceLog;
import io.colonnade.planner.catalog.Sources;
import io.colonnade.planner.catalog.StoredExpression;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.functions.Volatility;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Fragment;
import io.colonnade.planner.syntax.ParsedStatement;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.write.StoredExpressions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A new default, check, generation rule or index expression: the form in which it is kept, and what it binds to. */
record CheckedExpression(StoredExpression stored, Expr bound) {
    /** Binds an expression to see that it is sound, as a value for {@code target} if one is given. */
    static CheckedExpression of(
            Fragment<Expression> written,
            Clause clause,
            @Nullable ColumnDefinition target,
            TableDefinition table,
            CatalogEditor editor,
            ParsedStatement statement) {
        List<Column> layout = StoredExpressions.layout(table);
        List<Column> visible = new ArrayList<>();
        for (ColumnDefinition column : table.columns()) {
            visible.add(layout.get(column.ordinal()));
        }
        SourceLog log = new SourceLog();
        Binder binder =
                editor.context.binder(statement.literals(), editor.namespace().recording(log));
        Scope scope = binder.newScope();
        scope.addTable(table.name(), visible);
        Expr bound = clause == Clause.CHECK
                ? binder.condition(written.tree(), scope, clause)
                : binder.expression(written.tree(), scope, clause);
        if (target != null) {
            bound = binder.assign(bound, target.type(), target.name(), written.first());
        }
        Map<String, Integer> read = new LinkedHashMap<>();
        for (Column column : Exprs.columns(bound)) {
            read.put(column.name(), layout.indexOf(column));
        }
        if (clause == Clause.DEFAULT && !read.isEmpty()) {
            throw new SqlError(SqlState.FEATURE_NOT_SUPPORTED, "cannot use column reference in DEFAULT expression")
                    .at(written.first());
        }
        Sources sources = log.sources(List.of());
        editor.dependOn(sources);
        return new CheckedExpression(new StoredExpression(statement.keep(written), table.name(), read, sources), bound);
    }

    /** The type of the hidden column that holds its results for an index. */
    SqlType indexedType() {
        requireImmutable("functions in an index's expression or predicate must be marked IMMUTABLE");
        return bound.type().id() == TypeId.UNKNOWN ? Types.TEXT : bound.type();
    }

    void requireImmutable(String message) {
        requireImmutable(bound, message);
    }

    private static void requireImmutable(Expr expr, String message) {
        if (expr instanceof Expr.Call call && call.function().volatility() != Volatility.IMMUTABLE) {
            throw new SqlError(SqlState.INVALID_OBJECT_DEFINITION, message);
        }
        for (Expr operand : expr.operands()) {
            requireImmutable(operand, message);
        }
    }
}
