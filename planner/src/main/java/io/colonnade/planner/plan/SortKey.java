package io.colonnade.planner.plan;

/** One term of an ORDER BY. */
public record SortKey(Column column, boolean descending, boolean nullsFirst) {}
