package io.colonnade.planner.catalog;

/** Something that has a name in a schema. Its id stays the same through every change, and is its oid. */
public sealed interface SchemaObject
        permits TableDefinition, ViewDefinition, SequenceDefinition, EnumDefinition, SystemView, FolderTable {

    int id();

    String schema();

    String name();

    /** PostgreSQL's word for this kind of object, for messages. */
    String kind();

    default boolean isTemporary() {
        return schema().startsWith(Catalog.TEMPORARY_PREFIX);
    }
}
