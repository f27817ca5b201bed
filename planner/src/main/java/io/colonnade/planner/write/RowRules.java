package io.colonnade.planner.write;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.CheckDefinition;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.keyed.RowExpression;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a table asks of each row on its own: computed columns, NOT NULL and CHECK. */
final class RowRules {
    private final TableDefinition table;
    private final WriteContext context;
    private final int[] required;
    private final int[] computed;
    private final RowExpression[] formulas;
    private final List<CheckDefinition> checks;
    private final RowExpression[] conditions;

    RowRules(TableDefinition table, WriteContext context) {
        this.table = table;
        this.context = context;
        List<Column> layout = StoredExpressions.layout(table);
        List<Integer> notNull = new ArrayList<>();
        List<Integer> derived = new ArrayList<>();
        List<Expr> exprs = new ArrayList<>();
        for (ColumnDefinition column : table.storedColumns()) {
            if (column.notNull()) {
                notNull.add(column.ordinal());
            }
            if (column.isComputed()) {
                derived.add(column.ordinal());
                exprs.add(formula(column, layout));
            }
        }
        required = KeyColumns.toArray(notNull);
        computed = KeyColumns.toArray(derived);
        formulas = RowExpression.compile(exprs, layout, context);

        // PostgreSQL tests checks in the order of their names.
        Map<String, CheckDefinition> byName = new TreeMap<>();
        for (CheckDefinition check : table.checks()) {
            byName.put(check.name(), check);
        }
        checks = new ArrayList<>(byName.values());
        conditions = new RowExpression[checks.size()];
        for (int i = 0; i < conditions.length; i++) {
            conditions[i] = RowExpression.compile(
                    StoredExpressions.bind(checks.get(i).condition(), layout, null, context), layout, context);
        }
    }

    /** Whether {@link #admits} is all that rows need. */
    boolean areOnlyNotNull() {
        return computed.length == 0 && conditions.length == 0;
    }

    boolean admits(Vector[] columns, int count) {
        for (int ordinal : required) {
            long[] validity = columns[ordinal].validity();
            if (validity != null && Bits.count(validity, count) < count) {
                return false;
            }
        }
        return true;
    }

    /** Fills in the computed columns, and checks the row. */
    void apply(@Nullable Object[] row) {
        for (int i = 0; i < computed.length; i++) {
            row[computed[i]] = formulas[i].evaluate(row);
        }
        for (int ordinal : required) {
            if (row[ordinal] == null) {
                throw failure(
                        SqlState.NOT_NULL_VIOLATION,
                        "null value in column \"" + table.column(ordinal).name() + "\" of relation \"" + table.name()
                                + "\" violates not-null constraint",
                        row);
            }
        }
        for (int i = 0; i < conditions.length; i++) {
            if (conditions[i].isFalse(row)) {
                throw failure(
                        SqlState.CHECK_VIOLATION,
                        "new row for relation \"" + table.name() + "\" violates check constraint \""
                                + checks.get(i).name() + "\"",
                        row);
            }
        }
    }

    // A partial index's expression must not run, and perhaps fail, on rows that the index leaves out.
    private Expr formula(ColumnDefinition column, List<Column> layout) {
        Expr expr = context.formula(column, layout);
        for (IndexDefinition index : table.indexes()) {
            if (!column.isVisible() && index.isPartial() && index.columns().contains(column.ordinal())) {
                return new Expr.Case(
                        column.type(),
                        List.of(layout.get(index.predicateColumn()), expr, new Expr.Constant(column.type(), null)));
            }
        }
        return expr;
    }

    private SqlError failure(SqlState state, String message, @Nullable Object[] row) {
        StringJoiner values = new StringJoiner(", ", "Failing row contains (", ").");
        for (ColumnDefinition column : table.columns()) {
            values.add(KeyColumns.text(column.type(), row[column.ordinal()], context));
        }
        return new SqlError(state, message).withDetail(values.toString());
    }
}
