package io.colonnade.planner.catalog;

import org.jspecify.annotations.Nullable;

/** The views that every database has. */
public interface SystemViews {
    boolean hasSchema(String schema);

    @Nullable
    SystemView find(String schema, String name);
}
