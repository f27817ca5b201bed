package io.colonnade.planner.schema;

import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.write.WriteContext;
import io.colonnade.storage.table.Store;

/** What DDL needs from its session. */
public interface SchemaContext extends WriteContext {
    Store store();

    /** Replaces the transaction's own version of the catalog. */
    void setCatalog(Catalog catalog);

    void notice(String message);

    /** The size of new tables' segments. */
    int segmentRows();
}
