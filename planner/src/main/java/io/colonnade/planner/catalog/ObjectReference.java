package io.colonnade.planner.catalog;

/** Stands for an object among the sources of a definition that was read from a file. */
public record ObjectReference(int id, String schema, String name, String kind) implements SchemaObject {}
