package io.colonnade.planner.plan;

import java.util.List;

/** The executor's optional techniques, by the names that switch them off in tests. */
public final class Shortcuts {
    public static final String SCAN_RANGES = "scan_ranges";
    public static final String JOIN_FILTERS = "join_filters";
    public static final String RANGE_JOINS = "range_joins";
    public static final String TOP_N = "top_n";
    public static final String DEPENDENT_KEYS = "dependent_keys";
    public static final List<String> ALL = List.of(SCAN_RANGES, JOIN_FILTERS, RANGE_JOINS, TOP_N, DEPENDENT_KEYS);

    private Shortcuts() {}
}
