package io.colonnade.planner.catalog;

import io.colonnade.planner.syntax.ConstraintSpec;
import java.util.List;

/** A foreign key, kept with the table that refers. Both lists of ordinals are in the order in which it was written. */
public record ForeignKeyDefinition(
        int id,
        String name,
        List<Integer> columns,
        int parentId,
        List<Integer> parentColumns,
        int parentIndexId,
        boolean matchFull,
        ConstraintSpec.Action onDelete,
        ConstraintSpec.Action onUpdate,
        ConstraintSpec.Timing timing) {
    public ForeignKeyDefinition with(String newName, ConstraintSpec.Timing newTiming) {
        return new ForeignKeyDefinition(
                id, newName, columns, parentId, parentColumns, parentIndexId, matchFull, onDelete, onUpdate, newTiming);
    }
}
