package io.colonnade.planner.system;

import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.SystemView;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The system views that describe the catalog. */
public final class StandardViews {
    static final String INFORMATION_SCHEMA = "information_schema";
    public static final String OWN_SCHEMA = "colonnade";
    static final List<String> SCHEMAS = List.of(Catalog.SYSTEM, INFORMATION_SCHEMA, OWN_SCHEMA);

    /** Below the object ids that databases give out. */
    private static final int FIRST_ID = 12_000;

    private final Map<String, SystemView> views = new LinkedHashMap<>();

    private StandardViews() {
        InformationSchema.declare(this);
        ConstraintViews.declare(this);
        PostgresCatalog.declare(this);
    }

    public static boolean hasSchema(String schema) {
        return SCHEMAS.contains(schema);
    }

    public static @Nullable SystemView find(String schema, String name) {
        // Every table's name is looked for in pg_catalog first, which must not cost the start of a small test.
        boolean possible = schema.equals(Catalog.SYSTEM) ? name.startsWith("pg_") : hasSchema(schema);
        return possible ? Declared.ALL.views.get(schema + "." + name) : null;
    }

    static Collection<SystemView> all() {
        return Declared.ALL.views.values();
    }

    void add(String schema, String name, String columns, ViewTable.Lister lister) {
        views.put(
                schema + "." + name,
                new SystemView(FIRST_ID + views.size(), schema, name, ViewTable.function(name, columns, lister)));
    }

    private static final class Declared {
        static final StandardViews ALL = new StandardViews();
    }
}
