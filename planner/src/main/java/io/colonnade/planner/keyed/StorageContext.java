package io.colonnade.planner.keyed;

import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Relation;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.storage.table.Table;
import io.colonnade.storage.table.TableSnapshot;
import io.colonnade.storage.transaction.Coordinator;
import io.colonnade.storage.transaction.Transaction;
import java.util.List;
import java.util.Map;

/** The running statement's way to stored rows. One object serves all of a session's statements in turn. */
public interface StorageContext extends StatementContext {
    /** The monitor that guards tables, indexes and locks. */
    Coordinator latch();

    Transaction transaction();

    /** The rows of a table, by the id of its definition. */
    Table storage(int tableId);

    /** How a computed column follows from the stored ones, which {@code layout} names. */
    Expr formula(ColumnDefinition column, List<Column> layout);

    /** Fixes the rows that the statement sees of each table in a plan, before the statement changes any. */
    void takeSnapshots(Plan plan);

    /** Whether {@link #takeSnapshots} was called in this statement. */
    boolean hasSnapshots();

    /** Optimizes and starts a plan. Relations in {@code replaced} read the given rows. */
    RowStream open(Plan plan, Map<Relation, TableSnapshot> replaced);
}
