package io.colonnade.planner.execute.aggregate;

import io.colonnade.planner.execute.keys.KeyTable;
import io.colonnade.planner.plan.Expr;
import io.colonnade.resource.MemoryAccount;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.DictionaryVector;
import io.colonnade.storage.vector.Hashing;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Divides rows among partitions by one of their keys, so that all rows of a group meet in one. */
final class Partitioner {
    private static final int GROUPS_PER_PARTITION = 1 << 14;
    private static final int MOST_PARTITIONS = 128;
    private static final int DENSE_KEYS_PER_GROUP = 8;
    // Up to these sizes one table stays in the processor's cache.
    private static final long FEWEST_HASHED_GROUPS = 1 << 16;
    private static final long FEWEST_DENSE_GROUPS = 1 << 18;
    private static final int LARGEST_DICTIONARY = 1 << 10;
    private static final int BY_HASH = -1;

    /** Which of the keys decides. */
    final int key;

    final int count;
    private final long low;
    // Dense keys are divided by range, so that each partition can still use them as an array index.
    private final int shift;

    private Partitioner(int key, int count, long low, int shift) {
        this.key = key;
        this.count = count;
        this.low = low;
        this.shift = shift;
    }

    static boolean mayPay(long expectedGroups) {
        return expectedGroups >= FEWEST_HASHED_GROUPS;
    }

    /** Null if a sample of the keys shows that neighbouring rows fall close together in one table anyway. */
    static @Nullable Partitioner of(Vector[] keys, List<Expr> types, long expectedGroups, MemoryAccount memory) {
        int size = keys[0].size();
        int best = -1;
        int mostDistinct = size / 2;
        double span = 1;
        for (int key = 0; key < keys.length; key++) {
            if (keys[key] instanceof LongVector longs) {
                span *= spanOf(longs.measured());
                int distinct = distinctAmong(new Vector[] {longs}, types.subList(key, key + 1), memory);
                best = distinct > mostDistinct ? key : best;
                mostDistinct = Math.max(distinct, mostDistinct);
            } else if (keys[key] instanceof DictionaryVector coded
                    && coded.isLasting()
                    && (coded.entries().isIndexed() || coded.entries().size() <= LARGEST_DICTIONARY)) {
                span *= coded.entries().size();
            } else {
                // Each partition would number the same text for itself.
                return null;
            }
        }
        boolean dense = span <= DENSE_KEYS_PER_GROUP * expectedGroups;
        if (best < 0
                || (dense && Math.min(span, (double) expectedGroups) < FEWEST_DENSE_GROUPS)
                || distinctAmong(keys, types, memory) < size - size / 8) {
            return null;
        }
        int count = Integer.highestOneBit((int) Math.min(MOST_PARTITIONS, 2 * expectedGroups / GROUPS_PER_PARTITION));
        if (!dense) {
            return new Partitioner(best, count, 0, BY_HASH);
        }
        LongVector range = ((LongVector) keys[best]).measured();
        int bits = Long.SIZE - Long.numberOfLeadingZeros(range.high() - range.low());
        int shift = Math.max(0, bits - Integer.numberOfTrailingZeros(count));
        return new Partitioner(best, count, range.low() >> shift << shift, shift);
    }

    boolean isByRange() {
        return shift != BY_HASH;
    }

    private static double spanOf(LongVector values) {
        return (double) values.high() - values.low() + 1;
    }

    private static int distinctAmong(Vector[] keys, List<Expr> types, MemoryAccount memory) {
        try (MemoryAccount brief = memory.part()) {
            KeyTable table = new KeyTable(types, 0, brief);
            table.add(keys, keys[0].size(), new int[keys[0].size()]);
            return table.size();
        }
    }

    /** Writes each row's partition from place {@code at} on. */
    void assign(Vector keys, byte[] partitions, int at, Scratch scratch) {
        int size = keys.size();
        if (keys.kind() == Kind.LONG) {
            long[] values = keys.asLongs(scratch).values();
            for (int row = 0; row < size; row++) {
                partitions[at + row] = partitionOf(values[row]);
            }
        } else {
            for (int row = 0; row < size; row++) {
                partitions[at + row] = keys.get(row) instanceof Long number ? partitionOf(number) : 0;
            }
        }
        for (int row = 0; keys.validity() != null && row < size; row++) {
            partitions[at + row] &= (byte) -Bits.bit(keys.validity(), row);
        }
    }

    private byte partitionOf(long key) {
        return (byte) ((shift == BY_HASH ? Hashing.of(key) : (key - low) >> shift) & (count - 1));
    }
}
