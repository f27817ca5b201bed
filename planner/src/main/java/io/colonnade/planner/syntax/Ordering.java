package io.colonnade.planner.syntax;

/** One term of an ORDER BY, with the default place of NULLs filled in. */
public record Ordering(Expression key, boolean descending, boolean nullsFirst) {}
