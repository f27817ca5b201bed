package io.colonnade.planner.execute.join;

import io.colonnade.planner.evaluate.RowLists;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Shortcuts;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.LongBitmap;
import io.colonnade.storage.vector.LongTest;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a build side's rows by key. Its form follows from the keys that arrived; rows with a NULL key stay out. */
final class JoinTable {
    private static final int PROBE_ROWS_PER_BITMAP_ROW = 256;
    private static final int FEWEST_ROWS_FOR_RANGES = 4;
    private static final int FEW_ROWS = 1 << 17;
    private static final int MOST_ROWS_TO_BOUND = 1 << 10;

    final BuildSide build;
    final JoinKeys keys;
    final KeyIndex index;
    final List<Column> probeLayout;
    final @Nullable RangeIndex ranges;
    private final Vector[] keyValues;
    private final int[] indexedRows;
    private final int indexedCount;
    private final double probeRows;
    private final Execution execution;
    private @Nullable LongBitmap onlyKeyBitmap;
    private @Nullable Groups groups;

    /**
     * The rows of key {@code id} are {@code rows[starts[id]..starts[id + 1])}; or just {@code rows[id]} if keys are
     * unique, and then there are no starts.
     */
    record Groups(int @Nullable [] starts, int[] rows, boolean idIsRow) {}

    /** @param eligible a bit for each build row that may enter, or null for all */
    JoinTable(BuildSide build, JoinKeys keys, long @Nullable [] eligible, HashJoin.Sides sides, Execution execution) {
        this.probeLayout = sides.probe().outputs();
        this.build = build;
        this.keys = keys;
        this.execution = execution;
        execution.memory().chargeArrays(build.rowCount(), 16, "table of a join");
        indexedRows = RowLists.fill(new int[build.rowCount()], 0, build.rowCount());
        keyValues = new Vector[keys.build().size()];
        int count = Bits.retain(eligible, indexedRows, build.rowCount());
        for (int key = 0; key < keyValues.length; key++) {
            keyValues[key] = build.values(keys.build().get(key));
            count = keys.nullSafe().get(key) ? count : Bits.retain(keyValues[key].validity(), indexedRows, count);
        }
        indexedCount = count;
        execution.checkCancelled();
        probeRows = Math.min(sides.probeRows(), 1e9);
        LongVector onlyKey = keyValues.length == 1 ? indexedLongs(0) : null;
        onlyKeyBitmap = onlyKey == null ? null : bitmapOf(onlyKey);
        index = onlyKey != null && onlyKeyBitmap != null
                ? new BitmapIndex(onlyKey, onlyKeyBitmap)
                : new HashIndex(keys.build(), keyValues, indexedRows, count, execution);
        boolean keyless = keyValues.length == 0 && eligible == null && count >= FEWEST_ROWS_FOR_RANGES;
        ranges = keyless && execution.context().isRuleEnabled(Shortcuts.RANGE_JOINS)
                ? RangeIndex.of(keys.residual(), probeLayout, build, execution)
                : null;
    }

    boolean isEmpty() {
        return indexedCount == 0;
    }

    boolean hasUniqueKeys() {
        return index.distinctKeys() == indexedCount;
    }

    /** Laid out on first use, since a test for existence needs no rows. */
    synchronized Groups groups() {
        if (groups == null) {
            groups = hasUniqueKeys() ? oneRowEach() : scatter();
        }
        return groups;
    }

    /** A flag for each build row, from one for each key id. */
    byte[] rowFlagsOf(byte[] keyFlags) {
        int[] ids = index.idsOfIndexedRows();
        byte[] flags = new byte[build.rowCount()];
        for (int i = 0; i < indexedCount; i++) {
            flags[indexedRows[i]] = keyFlags[ids[i]];
        }
        return flags;
    }

    /** What a probe row's columns must pass if the row is to have a match. */
    List<KeyFilter> probeFilters() {
        List<KeyFilter> filters = new ArrayList<>();
        for (int key = 0; key < keyValues.length; key++) {
            if (keys.probe().get(key) instanceof Column column) {
                LongTest test = onlyKeyBitmap != null ? onlyKeyBitmap : testFor(key);
                if (test != null) {
                    filters.add(new KeyFilter(column, test));
                }
            }
        }
        for (Expr condition : keys.residual()) {
            KeyFilter bound = boundFrom(condition);
            if (bound != null) {
                filters.add(bound);
            }
        }
        return filters;
    }

    String describe() {
        return keyValues.length == 0
                ? (ranges == null ? "every row" : "sorted ranges")
                : index.describe() + (hasUniqueKeys() ? ", unique keys" : ", repeated keys");
    }

    /** A probe column that must be above some build row's value must be above the least of them, and so on. */
    private @Nullable KeyFilter boundFrom(Expr condition) {
        Expr.Compare sides = Exprs.across(condition, probeLayout, build.layout());
        if (sides == null
                || sides.operator().holds(-1) == sides.operator().holds(1)
                || build.rowCount() > MOST_ROWS_TO_BOUND
                || !(Exprs.withoutRelabeling(sides.left()) instanceof Column column
                        && column.type().isPlain())
                || Exprs.canFail(sides.right())
                || !(sides.right().type().isPlain() && build.values(sides.right()) instanceof LongVector values)) {
            return null;
        }
        long limit = sides.operator().holds(1)
                ? values.measured().low()
                : values.measured().high();
        return new KeyFilter(column, sides.operator().range(limit, limit));
    }

    private @Nullable LongTest testFor(int key) {
        execution.checkCancelled();
        LongVector values = indexedLongs(key);
        if (values == null) {
            return null;
        }
        LongBitmap bitmap = bitmapOf(values);
        // A filter with nearly as many members as the probe side has rows costs more to make than it can save.
        return bitmap != null || (indexedCount > FEW_ROWS && indexedCount > probeRows / 4)
                ? bitmap
                : new BloomFilter(values);
    }

    /** One key's values in the indexed rows, with tight bounds; null unless they are longs that NULL never matches. */
    private @Nullable LongVector indexedLongs(int key) {
        if (keys.nullSafe().get(key) || !(keyValues[key] instanceof LongVector all)) {
            return null;
        }
        LongVector indexed =
                indexedCount == build.rowCount() ? all : all.gather(indexedRows, indexedCount, new Scratch());
        return new LongVector(indexed.values(), indexedCount, null).measured();
    }

    private @Nullable LongBitmap bitmapOf(LongVector values) {
        if (!LongBitmap.suits(
                values.low(), values.high(), Math.max(indexedCount, (long) probeRows / PROBE_ROWS_PER_BITMAP_ROW))) {
            return null;
        }
        execution.memory().charge((values.high() - values.low()) / 3, "table of a join");
        LongBitmap bitmap = new LongBitmap(values.low(), values.high());
        long[] members = values.values();
        for (int row = 0; row < values.size(); row++) {
            bitmap.add(members[row]);
        }
        return bitmap;
    }

    private Groups oneRowEach() {
        int[] ids = index.idsOfIndexedRows();
        if (Arrays.equals(ids, 0, indexedCount, indexedRows, 0, indexedCount)) {
            return new Groups(null, indexedRows, true);
        }
        execution.checkCancelled();
        int[] rows = new int[index.idLimit()];
        for (int i = 0; i < indexedCount; i++) {
            rows[ids[i]] = indexedRows[i];
        }
        return new Groups(null, rows, false);
    }

    private Groups scatter() {
        int[] ids = index.idsOfIndexedRows();
        int[] starts = new int[index.idLimit() + 1];
        for (int i = 0; i < indexedCount; i++) {
            Cancellation.pollAt(i);
            starts[ids[i]]++;
        }
        for (int id = 1; id < starts.length; id++) {
            starts[id] += starts[id - 1];
        }
        // Filled from the back, which keeps each key's rows in order and leaves every end turned into its start.
        int[] rows = new int[indexedCount];
        for (int i = indexedCount - 1; i >= 0; i--) {
            Cancellation.pollAt(i);
            rows[--starts[ids[i]]] = indexedRows[i];
        }
        return new Groups(starts, rows, false);
    }
}
