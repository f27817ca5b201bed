package io.colonnade.planner.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The relations that no catalog holds: the views that every database has, and the files of one that is a folder. */
public interface SystemViews {
    boolean hasSchema(String schema);

    @Nullable
    SchemaObject find(String schema, String name);

    List<FolderTable> folderTables();
}
