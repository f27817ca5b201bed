package io.colonnade.planner.execute.keys;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.evaluate.RowLists;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.plan.Expr;
import io.colonnade.resource.Cancellation;
import io.colonnade.resource.MemoryAccount;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives the ids 0, 1, 2... to distinct rows of plain key columns, in order of arrival; NULL is a value like any other.
 * One thread adds; once it has finished, any number may look up and read.
 */
public final class KeyTable {
    /** A hash, and at least two slots. */
    private static final int BULK_BYTES_PER_ROW = 3 * Long.BYTES;

    private final KeyCoder[] coders;
    private final long expectedKeys;
    private final MemoryAccount memory;
    private final Finder adder;
    private final CodeCombinations combinations;
    private @Nullable KeyLayout layout;
    private PackedIndex index = new PackedIndex(1, 0, 0);
    private long charged;
    private boolean lastBatchHadNewKeys;

    public KeyTable(List<? extends Expr> keys, long expectedKeys, MemoryAccount memory) {
        this.coders = new KeyCoder[keys.size()];
        for (int key = 0; key < coders.length; key++) {
            coders[key] = new KeyCoder(keys.get(key).type());
        }
        this.expectedKeys = expectedKeys;
        this.memory = memory;
        this.adder = new Finder();
        this.combinations = new CodeCombinations(coders.length);
    }

    public int size() {
        return index.size();
    }

    public String describe() {
        return index.isDirect() ? "direct index" : "hash table";
    }

    /** Writes each row's id, which is new if the key is. */
    public void add(Vector[] keys, int count, int[] ids) {
        if (combinations.find(keys, count, ids)) {
            return;
        }
        LongVector[] numbers = adder.encode(keys, true);
        KeyLayout current = layoutFor(numbers);
        boolean isOffset = numbers.length == 1 && numbers[0].validity() == null && index.isDirect();
        if (isOffset
                && !lastBatchHadNewKeys
                && index.findDirectly(numbers[0].values(), current.range(0).low(), count, ids)) {
            combinations.learn(count, ids);
            return;
        }
        int before = index.size();
        index.add(adder.pack(current, numbers, count), count, ids, adder.probing);
        combinations.learn(count, ids);
        lastBatchHadNewKeys = index.size() > before;
        if (lastBatchHadNewKeys) {
            chargeGrowth();
        }
    }

    /**
     * Fills an empty table on all threads, if the keys need hashing; otherwise returns false. A key's id is then the first
     * row that has it.
     */
    public boolean addAll(LongVector[] keys, int[] ids, Execution execution) {
        LongVector[] numbers = new Finder().encode(keys, true);
        KeyLayout chosen = layoutFor(numbers);
        if (index.suitsDirectIndex(ids.length)) {
            return false;
        }
        memory.chargeArrays(ids.length, BULK_BYTES_PER_ROW + Long.BYTES * chosen.words(), "hash table");
        charged = (long) ids.length * (BULK_BYTES_PER_ROW + Long.BYTES * chosen.words());
        long[][] packed = new long[chosen.words()][ids.length];
        chosen.pack(numbers, ids.length, packed);
        index.addAll(packed, ids, execution);
        chargeGrowth();
        return true;
    }

    private void chargeGrowth() {
        long footprint = index.footprint();
        for (int key = 0; key < coders.length; key++) {
            footprint += coders[key].footprint(adder.buffers[key]);
        }
        if (footprint != charged) {
            memory.charge(footprint - charged, "hash table");
            charged = footprint;
        }
    }

    /** One column of the keys with these ids. */
    public Vector keys(int key, int[] ids, int count, Scratch scratch) {
        return coders[key].decode(requireNonNull(layout).unpack(key, index.keys(), ids, count, scratch), scratch);
    }

    /** A look-up for one thread. */
    public Finder finder() {
        return new Finder();
    }

    private KeyLayout layoutFor(LongVector[] numbers) {
        KeyLayout.Range[] ranges = new KeyLayout.Range[numbers.length];
        boolean changed = layout == null;
        for (int key = 0; key < numbers.length; key++) {
            KeyLayout.Range known = layout == null ? null : layout.range(key);
            LongVector values =
                    known != null && known.holds(numbers[key]) ? numbers[key] : tightened(numbers[key], known);
            if (known == null) {
                ranges[key] = KeyLayout.Range.covering(values.low(), values.high(), values.validity() != null);
            } else {
                ranges[key] = known.holds(values) ? known : known.widenedFor(values);
                changed |= ranges[key] != known;
            }
        }
        if (changed) {
            repack(new KeyLayout(ranges));
        }
        return requireNonNull(layout);
    }

    /** Stated bounds are taken if they are narrow, since later batches tend to share them; otherwise they are measured. */
    private LongVector tightened(LongVector values, KeyLayout.@Nullable Range known) {
        long span = values.high() - values.low();
        long[] validity = values.validity();
        if (known != null && validity != null && Bits.count(validity, values.size()) == 0) {
            return new LongVector(values.values(), values.size(), validity, known.low(), known.low());
        }
        return span >= 0 && span < Math.max(1 << 8, 8 * expectedKeys) ? values : values.measured();
    }

    private void repack(KeyLayout wider) {
        PackedIndex repacked = new PackedIndex(wider.words(), wider.bits(), Math.max(expectedKeys, size()));
        if (layout != null) {
            Finder buffers = new Finder();
            Scratch[] scratches = new Scratch[coders.length];
            LongVector[] numbers = new LongVector[coders.length];
            int[] ids = new int[Math.min(size(), Batch.CAPACITY)];
            for (int from = 0; from < size(); from += ids.length) {
                Cancellation.checkCurrent();
                int count = Math.min(ids.length, size() - from);
                for (int key = 0; key < coders.length; key++) {
                    scratches[key] = from == 0 ? new Scratch() : scratches[key];
                    numbers[key] =
                            layout.unpack(key, index.keys(), RowLists.fill(ids, from, count), count, scratches[key]);
                }
                repacked.add(buffers.pack(wider, numbers, count), count, ids, buffers.probing);
            }
        }
        layout = wider;
        index = repacked;
    }

    public final class Finder {
        private final KeyCoder.Buffers[] buffers = new KeyCoder.Buffers[coders.length];
        private final LongVector[] numbers = new LongVector[coders.length];
        private final PackedIndex.Buffers probing = new PackedIndex.Buffers();
        private long[][] packed = new long[1][0];

        private Finder() {
            for (int key = 0; key < buffers.length; key++) {
                buffers[key] = new KeyCoder.Buffers();
            }
        }

        /** Writes each row's id, or -1 if its key was never added. */
        public void find(Vector[] keys, int count, int[] ids) {
            if (layout == null) {
                Arrays.fill(ids, 0, count, -1);
                return;
            }
            LongVector[] encoded = encode(keys, false);
            index.find(pack(layout, encoded, count), count, ids, probing);
            layout.rejectOutliers(encoded, count, ids);
        }

        private LongVector[] encode(Vector[] keys, boolean adding) {
            for (int key = 0; key < coders.length; key++) {
                numbers[key] = coders[key].encode(keys[key], adding, buffers[key]);
            }
            return numbers;
        }

        private long[][] pack(KeyLayout target, LongVector[] keys, int count) {
            if (packed.length < target.words() || packed[0].length < count) {
                packed = new long[target.words()]
                        [count > Batch.CAPACITY / 8 ? Math.max(count, Batch.CAPACITY) : 2 * count];
            }
            target.pack(keys, count, packed);
            return packed;
        }
    }
}
