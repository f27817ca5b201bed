package io.colonnade.planner.session;

import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.FolderTable;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.catalog.SystemView;
import io.colonnade.planner.catalog.SystemViews;
import io.colonnade.planner.files.FileFolder;
import io.colonnade.planner.system.StandardViews;
import io.colonnade.planner.transfer.FolderTables;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The system views, as one session sees them. */
final class BuiltInViews implements SystemViews {
    private static final String COLUMN_STORAGE = "column_storage";
    private static final int COLUMN_STORAGE_ID = 9000;

    private final SessionContext context;
    private @Nullable FolderTables folder;

    BuiltInViews(SessionContext context) {
        this.context = context;
    }

    @Override
    public boolean hasSchema(String schema) {
        return StandardViews.hasSchema(schema);
    }

    @Override
    public List<FolderTable> folderTables() {
        return context.request.folder == null
                ? List.of()
                : folder(context.request.folder).all();
    }

    private FolderTables folder(Path path) {
        if (folder == null) {
            folder = new FolderTables(FileFolder.inside(path), context.files());
        }
        return folder;
    }

    @Override
    public @Nullable SchemaObject find(String schema, String name) {
        if (context.request.folder != null && schema.equals(Catalog.PUBLIC)) {
            return folder(context.request.folder).find(name);
        }
        return schema.equals(StandardViews.OWN_SCHEMA) && name.equals(COLUMN_STORAGE)
                ? new SystemView(COLUMN_STORAGE_ID, schema, name, new ColumnStorage(context).function(name))
                : StandardViews.find(schema, name);
    }
}
