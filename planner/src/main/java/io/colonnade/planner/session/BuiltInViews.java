package io.colonnade.planner.session;

import io.colonnade.planner.catalog.SystemView;
import io.colonnade.planner.catalog.SystemViews;
import io.colonnade.planner.system.StandardViews;
import org.jspecify.annotations.Nullable;

/** The system views, as one session sees them. */
final class BuiltInViews implements SystemViews {
    private static final String OWN_SCHEMA = "colonnade";
    private static final String COLUMN_STORAGE = "column_storage";
    private static final int COLUMN_STORAGE_ID = 9000;

    private final SessionContext context;

    BuiltInViews(SessionContext context) {
        this.context = context;
    }

    @Override
    public boolean hasSchema(String schema) {
        return StandardViews.hasSchema(schema);
    }

    @Override
    public @Nullable SystemView find(String schema, String name) {
        return schema.equals(OWN_SCHEMA) && name.equals(COLUMN_STORAGE)
                ? new SystemView(COLUMN_STORAGE_ID, schema, name, new ColumnStorage(context).function(name))
                : StandardViews.find(schema, name);
    }
}
