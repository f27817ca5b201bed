package io.colonnade.planner.write;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.Binder;
import io.colonnade.planner.bind.Clause;
import io.colonnade.planner.bind.Scope;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.syntax.Change;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.types.SqlType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds the values that a statement gives to a table's columns, with the rules for defaults and generated columns. */
final class ColumnValues {
    private final TableDefinition table;
    private final Binder binder;
    private final WriteContext context;
    private final @Nullable Expr[] defaults;

    ColumnValues(TableDefinition table, Binder binder, WriteContext context) {
        this.table = table;
        this.binder = binder;
        this.context = context;
        defaults = new Expr[table.storedColumns().size()];
    }

    /** The named columns, or all of them if there are no names. */
    static List<ColumnDefinition> targets(TableDefinition table, List<Name> names) {
        List<ColumnDefinition> targets = new ArrayList<>();
        BitSet seen = new BitSet();
        for (Name name : names) {
            ColumnDefinition column = table.column(name);
            if (seen.get(column.ordinal())) {
                throw new SqlError(SqlState.DUPLICATE_COLUMN, "column \"" + name + "\" specified more than once")
                        .at(name.token());
            }
            seen.set(column.ordinal());
            targets.add(column);
        }
        return names.isEmpty() ? table.columns() : targets;
    }

    static void requireWidth(int width, List<Name> names, List<ColumnDefinition> targets, int token) {
        if (width > targets.size()) {
            throw new SqlError(SqlState.SYNTAX_ERROR, "INSERT has more expressions than target columns").at(token);
        }
        if (width < names.size()) {
            throw new SqlError(SqlState.SYNTAX_ERROR, "INSERT has more target columns than expressions")
                    .at(names.get(width).token());
        }
    }

    /** A whole stored row from written cells. */
    List<Expr> row(List<Expression> cells, List<ColumnDefinition> targets, Change.Overriding overriding, Scope scope) {
        List<@Nullable Expr> given = new ArrayList<>(cells.size());
        for (int i = 0; i < cells.size(); i++) {
            given.add(
                    cells.get(i) instanceof Expression.Default
                            ? null
                            : value(cells.get(i), targets.get(i), scope, Clause.VALUES));
        }
        return row(given, targets, overriding);
    }

    /** A whole stored row from values for the first targets; null stands for DEFAULT. */
    List<Expr> row(List<? extends @Nullable Expr> given, List<ColumnDefinition> targets, Change.Overriding overriding) {
        @Nullable Expr[] values = new Expr[defaults.length];
        for (int i = 0; i < given.size(); i++) {
            ColumnDefinition column = targets.get(i);
            if (given.get(i) != null && !(column.isIdentity() && overriding == Change.Overriding.USER_VALUE)) {
                boolean always = column.source() == ColumnDefinition.Source.IDENTITY_ALWAYS;
                if (column.isComputed() || (always && overriding != Change.Overriding.SYSTEM_VALUE)) {
                    throw generated("cannot insert a non-DEFAULT value into column \"" + column.name() + "\"", column);
                }
                values[column.ordinal()] = given.get(i);
            }
        }
        List<Expr> row = new ArrayList<>(values.length);
        for (int ordinal = 0; ordinal < values.length; ordinal++) {
            Expr value = values[ordinal];
            row.add(value != null ? value : defaultOf(table.column(ordinal)));
        }
        return row;
    }

    Assignments assignments(List<Change.Assignment> written, Scope scope) {
        List<Integer> ordinals = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        for (Change.Assignment assignment : written) {
            for (int i = 0; i < assignment.columns().size(); i++) {
                Name name = assignment.columns().get(i);
                ColumnDefinition column = table.column(name);
                if (ordinals.contains(column.ordinal())) {
                    throw new SqlError(SqlState.SYNTAX_ERROR, "multiple assignments to same column \"" + name + "\"");
                }
                ordinals.add(column.ordinal());
                if (assignment.value() instanceof Expression.Default) {
                    values.add(defaultOf(column));
                } else if (column.isComputed() || column.source() == ColumnDefinition.Source.IDENTITY_ALWAYS) {
                    throw generated("column \"" + name + "\" can only be updated to DEFAULT", column);
                } else {
                    values.add(
                            assignment.columns().size() == 1
                                    ? value(assignment.value(), column, scope, Clause.UPDATE_SET)
                                    : subqueryColumn(assignment, i, column, scope));
                }
            }
        }
        return new Assignments(KeyColumns.toArray(ordinals), values);
    }

    private Expr subqueryColumn(Change.Assignment assignment, int index, ColumnDefinition column, Scope scope) {
        int token = assignment.value().token();
        if (!(assignment.value() instanceof Expression.Subquery subquery)) {
            throw SqlError.unsupported("this source for several columns of an UPDATE")
                    .at(token);
        }
        List<SqlType> types = new ArrayList<>();
        for (Name name : assignment.columns()) {
            types.add(table.column(name).type());
        }
        Plan plan = binder.insertSource(subquery.query(), scope, types).plan();
        if (plan.outputs().size() != types.size()) {
            throw new SqlError(SqlState.SYNTAX_ERROR, "number of columns does not match number of values").at(token);
        }
        if (Plans.isVolatile(plan)) {
            throw SqlError.unsupported("a volatile subquery for several columns of an UPDATE")
                    .at(token);
        }
        return binder.assign(
                new Expr.Scalar(Plans.keep(plan, List.of(plan.outputs().get(index)))),
                column.type(),
                column.name(),
                token);
    }

    private Expr value(Expression written, ColumnDefinition column, Scope scope, Clause clause) {
        return binder.assign(binder.expression(written, scope, clause), column.type(), column.name(), written.token());
    }

    private Expr defaultOf(ColumnDefinition column) {
        Expr known = defaults[column.ordinal()];
        if (known == null) {
            known = StoredExpressions.defaultOf(column, context);
            defaults[column.ordinal()] = known;
        }
        return known;
    }

    private static SqlError generated(String message, ColumnDefinition column) {
        SqlError error = new SqlError(SqlState.GENERATED_ALWAYS, message);
        return column.isComputed()
                ? error.withDetail("Column \"" + column.name() + "\" is a generated column.")
                : error.withDetail(
                                "Column \"" + column.name() + "\" is an identity column defined as GENERATED ALWAYS.")
                        .withHint("An INSERT can say OVERRIDING SYSTEM VALUE.");
    }
}
