package io.colonnade.planner.write;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.CheckDefinition;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.keyed.RowExpression;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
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
    private final List<Column> layout;
    // The formulas, and then what is true of a row that fails each check.
    private final List<Expr> expressions = new ArrayList<>();
    private final Scratch failing = new Scratch();
    private Evaluator[] evaluators = {};

    RowRules(TableDefinition table, WriteContext context) {
        this.table = table;
        this.context = context;
        layout = StoredExpressions.layout(table);
        List<Integer> notNull = new ArrayList<>();
        List<Integer> derived = new ArrayList<>();

        for (ColumnDefinition column : table.storedColumns()) {
            if (column.notNull()) {
                notNull.add(column.ordinal());
            }
            if (column.isComputed()) {
                derived.add(column.ordinal());
                expressions.add(formula(column));
            }
        }
        required = KeyColumns.toArray(notNull);
        computed = KeyColumns.toArray(derived);
        formulas = RowExpression.compile(expressions, layout, context);

        // PostgreSQL tests checks in the order of their names.
        Map<String, CheckDefinition> byName = new TreeMap<>();
        for (CheckDefinition check : table.checks()) {
            byName.put(check.name(), check);
        }
        checks = new ArrayList<>(byName.values());
        conditions = new RowExpression[checks.size()];
        for (int i = 0; i < conditions.length; i++) {
            Expr condition = StoredExpressions.bind(checks.get(i).condition(), layout, null, context);
            conditions[i] = RowExpression.compile(condition, layout, context);
            expressions.add(new Expr.Not(condition));
        }
    }

    int[] computedOrdinals() {
        return computed;
    }

    /** As {@link #apply}, for many rows. If any fails it returns false, and applying them one by one gives the error. */
    boolean admits(Vector[] columns, int count) {
        if (evaluators.length < expressions.size()) {
            evaluators = new Evaluator[expressions.size()];
            Arrays.setAll(evaluators, i -> Evaluator.compile(expressions.get(i), layout, context));
        }
        Batch rows = Batch.of(count, columns);
        try {
            for (int i = 0; i < computed.length; i++) {
                columns[computed[i]] = evaluators[i].evaluate(rows);
            }
            for (int i = computed.length; i < evaluators.length; i++) {
                if (evaluators[i].select(rows, failing.ints(count)) > 0) {
                    return false;
                }
            }
        } catch (SqlError e) {
            if (!e.state().code().startsWith("22")) {
                throw e;
            }
            return false;
        }
        return hasRequiredValues(columns, count);
    }

    /** Whether NOT NULL is all that the table asks. */
    boolean onlyRequiresValues() {
        return expressions.isEmpty();
    }

    /** Absent columns pass. */
    boolean hasRequiredValues(@Nullable Vector[] columns, int count) {
        for (int ordinal : required) {
            Vector values = columns[ordinal];
            long[] validity = values == null ? null : values.validity();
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
    private Expr formula(ColumnDefinition column) {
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
