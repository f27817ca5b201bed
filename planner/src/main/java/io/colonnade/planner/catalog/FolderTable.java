package io.colonnade.planner.catalog;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.files.FileColumn;
import io.colonnade.planner.files.FileTable;
import java.util.List;
import java.util.function.Supplier;

/** A file that stands as a table, in a database that is a folder. */
public record FolderTable(int id, String name, Supplier<FileTable> file) implements SchemaObject {
    @Override
    public String schema() {
        return Catalog.PUBLIC;
    }

    @Override
    public String kind() {
        return "file";
    }

    /** For describing the database, which one bad file must not prevent; a query of that file names the fault. */
    public List<FileColumn> columnsIfReadable() {
        try {
            return file.get().columns();
        } catch (SqlError e) {
            if (e.state() == SqlState.QUERY_CANCELED) {
                throw e;
            }
            return List.of();
        }
    }
}
