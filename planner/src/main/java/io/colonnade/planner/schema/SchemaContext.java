package io.colonnade.planner.schema;

import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.write.WriteContext;
import io.colonnade.storage.table.Store;

/** What DDL needs from its session. */
public interface SchemaContext extends WriteContext {
    Store store();

    /** Replaces the transaction's own version of the catalog. */
    void setCatalog(Catalog catalog);

    /** Tells the session that it has a temporary object to look after. */
    void madeTemporary(SchemaObject object);

    void notice(String message);

    /** The size of new tables' segments. */
    int segmentRows();
}
