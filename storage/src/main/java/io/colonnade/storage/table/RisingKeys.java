package io.colonnade.storage.table;

import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Proves a table's keys distinct, without an index, for as long as each one that arrives is greater than all before. */
final class RisingKeys {
    private final int[] columns;
    private final Scratch[] scratches;
    private long @Nullable [] greatest;
    private boolean broken;

    /** Starts from the rows that are stored, the dead ones too. */
    RisingKeys(Table table, IndexShape shape) {
        columns = shape.columns();
        scratches = new Scratch[columns.length];
        broken = shape.filterColumn() != IndexShape.ALL_ROWS;
        for (int i = 0; i < columns.length; i++) {
            scratches[i] = new Scratch();
            broken |= shape.forms()[i] != null;
        }
        Vector[] values = new Vector[table.kinds.length];
        for (Segment segment : table.segments) {
            for (int from = 0; from < segment.rowCount && !broken; from += Batch.CAPACITY) {
                Cancellation.checkCurrent();
                int count = Math.min(Batch.CAPACITY, segment.rowCount - from);
                for (int i = 0; i < columns.length; i++) {
                    values[columns[i]] = segment.chunk(columns[i]).read(from, count, scratches[i]);
                }
                add(values, count);
            }
        }
    }

    boolean isUnbroken() {
        return !broken;
    }

    /** Takes note of the keys of rows that are about to be stored. */
    void add(Vector[] rows, int count) {
        long[][] keys = new long[columns.length][];
        for (int i = 0; i < keys.length && !broken; i++) {
            Vector values = rows[columns[i]];
            broken = values.kind() != Kind.LONG
                    || (values.validity() != null && Bits.count(values.validity(), count) < count);
            keys[i] = broken ? new long[0] : values.asLongs(scratches[i]).values();
        }
        long[] key = new long[keys.length];
        for (int row = 0; row < count && !broken; row++) {
            int order = greatest == null ? 1 : 0;
            key = greatest == null ? key : greatest;
            for (int i = 0; i < key.length; i++) {
                order = order == 0 ? Long.compare(keys[i][row], key[i]) : order;
                key[i] = keys[i][row];
            }
            greatest = key;
            broken = order <= 0;
        }
    }
}
