package io.colonnade.planner.write;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.syntax.Change;
import io.colonnade.planner.syntax.Name;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the unique indexes whose conflicts an ON CONFLICT clause handles. */
final class Arbiters {
    private final TableDefinition table;
    private final List<Column> layout;
    private final WriteContext context;

    Arbiters(TableDefinition table, List<Column> layout, WriteContext context) {
        this.table = table;
        this.layout = layout;
        this.context = context;
    }

    /** The indexes' ids. {@code keys} and {@code predicate} are the clause's, bound over the layout. */
    List<Integer> find(Change.OnConflict conflict, List<Expr> keys, Expr predicate) {
        Name constraint = conflict.constraint();
        boolean targeted = constraint != null || !keys.isEmpty();
        if (!targeted && !conflict.assignments().isEmpty()) {
            throw new SqlError(
                            SqlState.SYNTAX_ERROR,
                            "ON CONFLICT DO UPDATE requires inference specification or constraint name")
                    .at(conflict.token());
        }
        int named = constraint == null ? 0 : table.constraintId(constraint.text());
        if (constraint != null && named == 0) {
            throw new SqlError(
                    SqlState.UNDEFINED_OBJECT,
                    "constraint \"" + constraint + "\" for table \"" + table.name() + "\" does not exist");
        }
        List<Integer> ids = new ArrayList<>();
        for (IndexDefinition index : table.indexes()) {
            if (index.isUnique() && (!targeted || index.id() == named || matches(index, keys, predicate))) {
                if (index.isDeferrable()) {
                    throw new SqlError(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "ON CONFLICT does not support deferrable unique constraints as arbiters");
                }
                ids.add(index.id());
            }
        }
        if (targeted && ids.isEmpty()) {
            throw constraint != null
                    ? new SqlError(
                            SqlState.WRONG_OBJECT_TYPE, "constraint in ON CONFLICT clause has no associated index")
                    : new SqlError(
                            SqlState.INVALID_COLUMN_REFERENCE,
                            "there is no unique or exclusion constraint matching the ON CONFLICT specification");
        }
        return ids;
    }

    private boolean matches(IndexDefinition index, List<Expr> keys, Expr predicate) {
        Set<Expr> indexed = new HashSet<>();
        for (int ordinal : index.columns()) {
            indexed.add(valueOf(ordinal));
        }
        return indexed.equals(new HashSet<>(keys))
                && (!index.isPartial()
                        || Exprs.conjuncts(predicate).containsAll(Exprs.conjuncts(valueOf(index.predicateColumn()))));
    }

    private Expr valueOf(int ordinal) {
        ColumnDefinition column = table.column(ordinal);
        return column.isVisible() ? layout.get(ordinal) : context.formula(column, layout);
    }
}
