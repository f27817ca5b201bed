package io.colonnade.planner.execute.sort;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.plan.SortKey;
import io.colonnade.planner.types.SqlType;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.DictionaryVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.Words;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One sort key's values, longs or bytes, read as longs whose ascending order is the wanted one. */
record SortColumn(Vector values, boolean descending, boolean nullsFirst) {
    private static final int MORE_BYTES_FOLLOW = 8;

    static SortColumn of(Vector values, SortKey key, Execution execution) {
        Vector sortable = values;
        if (values.kind() == Kind.OBJECT) {
            sortable = ranksOfObjects(values, key.column().type());
        } else if (values instanceof DictionaryVector coded && coded.entries().size() < values.size() / 2) {
            sortable = ranksOfSymbols(coded, execution);
        } else if (values.kind() == Kind.LONG) {
            sortable = values.asLongs(new Scratch());
        }
        return new SortColumn(sortable, key.descending(), key.nullsFirst());
    }

    /** For text, the seven bytes from {@code depth} on, above a count that tells a shorter string from a longer one. */
    void load(int[] order, int from, int to, int depth, long[] out) {
        long flip = descending ? -1 : 0;
        if (values instanceof LongVector longs) {
            long[] in = longs.values();
            for (int i = from; i < to; i++) {
                out[i] = in[order[i]] ^ flip;
            }
            return;
        }
        byte[] data = values.entries().data();
        int[] offsets = values.entries().offsets();
        // Two short loops keep more of their cache misses in flight than one long one.
        for (int i = from; i < to; i++) {
            int entry = values.entryOf(order[i]);
            out[i] = (long) offsets[entry + 1] << Integer.SIZE | (offsets[entry] + depth);
        }
        for (int i = from; i < to; i++) {
            int start = (int) out[i];
            int end = (int) (out[i] >>> Integer.SIZE);
            long prefix = Long.reverseBytes(Words.prefix(data, start, end)) & ~0xFFL;
            out[i] = (prefix | Math.min(end - start, MORE_BYTES_FOLLOW)) ^ Long.MIN_VALUE ^ flip;
        }
    }

    /** Whether the rows are longs that stand in this key's order already. */
    boolean isInOrder(int rowCount) {
        if (!(values instanceof LongVector longs) || longs.validity() != null) {
            return false;
        }
        long flip = descending ? -1 : 0;
        long[] in = longs.values();
        int row = 1;
        while (row < rowCount && (in[row - 1] ^ flip) <= (in[row] ^ flip)) {
            row++;
        }
        return row >= rowCount;
    }

    /** Whether rows that loaded as this value may still differ further on. */
    boolean continuesAfter(long loaded) {
        return values.kind() == Kind.BYTES && ((descending ? ~loaded : loaded) & 0xFF) == MORE_BYTES_FOLLOW;
    }

    private static Vector ranksOfSymbols(DictionaryVector coded, Execution execution) {
        BytesVector symbols = coded.entries();
        BytesVector all = new BytesVector(symbols.data(), symbols.offsets(), symbols.size(), null);
        int[] order = RowSorter.sort(new SortColumn[] {new SortColumn(all, false, false)}, all.size(), execution);
        long[] ranks = ranksIn(order, all.size(), (left, right) -> all.compare(left, all, right));
        long[] rowRanks = new LongVector(ranks, ranks.length, null)
                .gather(coded.codes(), coded.size(), new Scratch())
                .values();
        return new LongVector(rowRanks, coded.size(), coded.validity(), 0, all.size());
    }

    private static Vector ranksOfObjects(Vector values, SqlType type) {
        @Nullable Object[] decoded = new Object[values.size()];
        Arrays.setAll(decoded, row -> type.valueAt(values, row));
        IntBinaryOperator compare = (left, right) -> {
            Cancellation.poll();
            return type.compare(requireNonNull(decoded[left]), requireNonNull(decoded[right]));
        };
        int[] order = IntStream.range(0, values.size())
                .filter(row -> !values.isNull(row))
                .boxed()
                .sorted(compare::applyAsInt)
                .mapToInt(Integer::intValue)
                .toArray();
        return new LongVector(ranksIn(order, values.size(), compare), values.size(), values.validity());
    }

    private static long[] ranksIn(int[] order, int size, IntBinaryOperator compare) {
        long[] ranks = new long[size];
        for (int i = 1; i < order.length; i++) {
            ranks[order[i]] = compare.applyAsInt(order[i - 1], order[i]) == 0 ? ranks[order[i - 1]] : i;
        }
        return ranks;
    }
}
