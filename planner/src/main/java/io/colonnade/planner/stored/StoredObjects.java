package io.colonnade.planner.stored;

import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.ForeignKeyDefinition;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.catalog.SequenceDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.table.Store;
import io.colonnade.storage.table.Table;
import io.colonnade.storage.vector.Kind;
import java.util.ArrayList;
import java.util.List;

/** Joins a catalog and a store that were read from one file. */
public final class StoredObjects {
    private StoredObjects() {}

    /** Gives each table its indexes. It throws if a definition names a table, counter, column or index that is not there. */
    public static void connect(Catalog catalog, Store store) {
        for (SchemaObject object : catalog.objects()) {
            if (object instanceof SequenceDefinition sequence) {
                store.counter(sequence.storageId());
            } else if (object instanceof TableDefinition table) {
                Table rows = store.table(table.storageId());
                List<Kind> kinds = new ArrayList<>();
                for (ColumnDefinition column : table.storedColumns()) {
                    kinds.add(column.type().kind());
                }
                ByteReader.require(kinds.equals(rows.kinds()), "a table's rows do not fit its definition");
                for (IndexDefinition index : table.indexes()) {
                    store.restoreIndex(rows, index.id(), index.shape(table));
                }
                for (ForeignKeyDefinition key : table.foreignKeys()) {
                    catalog.table(key.parentId()).index(key.parentIndexId());
                }
            }
        }
    }
}
