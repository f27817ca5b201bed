package io.colonnade.planner.write;

import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.table.Table;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Some columns of a table that together make a key. */
final class KeyColumns {
    private final TableDefinition table;
    private final int[] ordinals;

    KeyColumns(TableDefinition table, List<Integer> ordinals) {
        this.table = table;
        this.ordinals = toArray(ordinals);
    }

    static int[] toArray(List<Integer> numbers) {
        int[] array = new int[numbers.size()];
        for (int i = 0; i < array.length; i++) {
            array[i] = numbers.get(i);
        }
        return array;
    }

    static String text(SqlType type, @Nullable Object physical, StatementContext context) {
        return physical == null ? "null" : type.format(type.decode(physical), context.environment());
    }

    static int nullCount(@Nullable Object[] key) {
        int count = 0;
        for (Object value : key) {
            count += value == null ? 1 : 0;
        }
        return count;
    }

    boolean includesAny(int[] others) {
        for (int ordinal : ordinals) {
            for (int other : others) {
                if (ordinal == other) {
                    return true;
                }
            }
        }
        return false;
    }

    int size() {
        return ordinals.length;
    }

    ColumnDefinition column(int i) {
        return table.column(ordinals[i]);
    }

    @Nullable
    Object[] of(@Nullable Object[] row) {
        @Nullable Object[] key = new Object[ordinals.length];
        for (int i = 0; i < key.length; i++) {
            key[i] = row[ordinals[i]];
        }
        return key;
    }

    @Nullable
    Object[] at(Table storage, long position) {
        @Nullable Object[] key = new Object[ordinals.length];
        for (int i = 0; i < key.length; i++) {
            key[i] = storage.value(position, ordinals[i]);
        }
        return key;
    }

    /** Whether two rows hold the very same key. */
    boolean agree(@Nullable Object[] left, @Nullable Object[] right) {
        for (int ordinal : ordinals) {
            if (!Objects.deepEquals(left[ordinal], right[ordinal])) {
                return false;
            }
        }
        return true;
    }

    /** As in {@code Key (a, b)=(1, 2)}. */
    String describe(@Nullable Object[] key, StatementContext context) {
        StringJoiner names = new StringJoiner(", ");
        StringJoiner values = new StringJoiner(", ");
        for (int i = 0; i < key.length; i++) {
            names.add(column(i).name());
            values.add(text(column(i).type(), key[i], context));
        }
        return "Key (" + names + ")=(" + values + ")";
    }
}
