package io.colonnade.planner.catalog;

/** A schema. */
public record SchemaDefinition(int id, String name) {}
