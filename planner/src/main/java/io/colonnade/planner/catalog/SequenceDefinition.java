package io.colonnade.planner.catalog;

import io.colonnade.planner.types.SqlType;

/**
 * A sequence. Its current value is kept in storage.
 *
 * @param storageId changes with a restart, so that the restart can roll back
 * @param ownerId the table that takes the sequence with it when it or {@code ownerColumn} is dropped, or zero
 */
public record SequenceDefinition(
        int id, String schema, String name, int storageId, Range range, int ownerId, int ownerColumn)
        implements SchemaObject {
    public record Range(SqlType type, long start, long increment, long minimum, long maximum, boolean cycle) {}

    @Override
    public String kind() {
        return "sequence";
    }

    public SequenceDefinition named(String newSchema, String newName) {
        return new SequenceDefinition(id, newSchema, newName, storageId, range, ownerId, ownerColumn);
    }

    public SequenceDefinition ownedBy(int tableId, int column) {
        return new SequenceDefinition(id, schema, name, storageId, range, tableId, column);
    }

    public SequenceDefinition storedAs(int newStorageId, Range newRange) {
        return new SequenceDefinition(id, schema, name, newStorageId, newRange, ownerId, ownerColumn);
    }
}
