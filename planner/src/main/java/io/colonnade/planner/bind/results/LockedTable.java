package io.colonnade.planner.bind.results;

import io.colonnade.planner.syntax.Locking;

/** A table whose rows a query locks. */
public record LockedTable(BoundTable table, Locking.Strength strength, Locking.Waiting waiting) {}
