package io.colonnade.planner.catalog;

import io.colonnade.planner.syntax.ConstraintSpec;
import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.table.IndexShape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An index, and the key constraint that it may stand for.
 *
 * @param columns ordinals; an expression is a hidden column
 * @param predicateColumn the hidden column that holds a partial index's condition, or {@link #NO_PREDICATE}
 */
public record IndexDefinition(
        int id,
        String name,
        Role role,
        List<Integer> columns,
        int predicateColumn,
        boolean nullsNotDistinct,
        ConstraintSpec.Timing timing) {
    public static final int NO_PREDICATE = -1;

    public enum Role {
        PRIMARY_KEY,
        UNIQUE_CONSTRAINT,
        UNIQUE_INDEX,
        INDEX,
        /** Hidden: finds the rows that refer to a parent. It has its foreign key's id. */
        FOREIGN_KEY
    }

    public boolean isUnique() {
        return role != Role.INDEX && role != Role.FOREIGN_KEY;
    }

    public boolean isConstraint() {
        return role == Role.PRIMARY_KEY || role == Role.UNIQUE_CONSTRAINT;
    }

    public boolean isDeferrable() {
        return timing != ConstraintSpec.Timing.NOT_DEFERRABLE;
    }

    public boolean isPartial() {
        return predicateColumn != NO_PREDICATE;
    }

    /** The index as storage keeps it. */
    public IndexShape shape(TableDefinition table) {
        int[] ordinals = new int[columns.size()];
        IndexShape.@Nullable KeyForm[] forms = new IndexShape.KeyForm[ordinals.length];
        for (int i = 0; i < ordinals.length; i++) {
            ordinals[i] = columns.get(i);
            SqlType type = table.column(ordinals[i]).type();
            forms[i] = type.isPlain()
                    ? null
                    : new IndexShape.KeyForm() {
                        @Override
                        public Object key(Object physical) {
                            return type.key(physical);
                        }
                    };
        }
        return new IndexShape(
                ordinals, forms, isPartial() ? predicateColumn : IndexShape.ALL_ROWS, nullsNotDistinct, isUnique());
    }

    public IndexDefinition notDeferrable() {
        return new IndexDefinition(
                id, name, role, columns, predicateColumn, nullsNotDistinct, ConstraintSpec.Timing.NOT_DEFERRABLE);
    }

    public IndexDefinition named(String newName) {
        return new IndexDefinition(id, newName, role, columns, predicateColumn, nullsNotDistinct, timing);
    }
}
