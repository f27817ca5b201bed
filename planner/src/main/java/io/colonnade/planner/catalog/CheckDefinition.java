package io.colonnade.planner.catalog;

/** A CHECK constraint. */
public record CheckDefinition(int id, String name, StoredExpression condition) {}
