package io.colonnade.planner.evaluate;

import static java.util.Objects.requireNonNull;

import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.DictionaryVector;
import io.colonnade.storage.vector.EntryMemo;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Runs an expression of one column once for each value: for each symbol of coded text, or each long of a narrow range
 * such as dates, or each day of a timestamp. Only values that a row holds are evaluated, so one left over from deleted or filtered rows raises no error.
 */
final class PerValue extends Evaluator {
    private static final int WIDEST_RANGE = 1 << 16;
    private static final int[] NOTHING_KNOWN = {};
    // A memo entry is the result's place, above these two flags.
    private static final int IS_TRUE = 1;
    private static final int IS_KNOWN = 2;
    private static final int FLAG_BITS = 2;

    private final int column;
    private final Evaluator key;
    private final Evaluator body;
    private final Kind resultKind;
    private final EntryMemo symbolMemo = new EntryMemo();
    private final Scratch codeScratch = new Scratch();
    private final Scratch entryScratch = new Scratch();
    private final Scratch newScratch = new Scratch();
    private final Scratch result = new Scratch();
    private int[] memo = NOTHING_KNOWN;
    private int nullEntry;
    private long firstLong;
    private long rowsSeen;
    // Longs that seldom repeat, such as a running key, are not worth remembering however narrow each segment's range.
    private long valuesLearnt;
    private long rowsLookedUp;
    private @Nullable VectorBuilder results;
    private @Nullable Vector known;

    /** Both take the column alone. Values with the same {@code key} get the same result from {@code body}. */
    PerValue(int column, Evaluator key, Evaluator body, Kind resultKind) {
        this.key = key;
        this.column = column;
        this.body = body;
        this.resultKind = resultKind;
    }

    @Override
    Vector compute(Batch batch) {
        Vector input = batch.column(column);
        int size = input.size();
        int[] places = entriesFor(input);
        if (places == null) {
            return body.evaluate(Batch.of(size, input));
        }
        dropFlags(places, size);
        return known instanceof BytesVector text
                ? new DictionaryVector(text, true, places, size, Bits.gather(text.validity(), places, size, result))
                : requireNonNull(known).gather(places, size, result);
    }

    @Override
    int findTrue(Batch batch, int[] rows) {
        Vector input = batch.column(column);
        int[] entries = entriesFor(input);
        if (entries == null) {
            return body.select(Batch.of(input.size(), input), rows);
        }
        return rowsThatAreTrue(entries, input.size(), rows);
    }

    private static void dropFlags(int[] entries, int size) {
        for (int row = 0; row < size; row++) {
            entries[row] >>>= FLAG_BITS;
        }
    }

    private static int rowsThatAreTrue(int[] entries, int size, int[] rows) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += entries[row] & IS_TRUE;
        }
        return count;
    }

    /** Each row's memo entry, or null if this input is not worth remembering. */
    private int @Nullable [] entriesFor(Vector input) {
        Vector keys = key.evaluate(Batch.of(input.size(), input));
        int[] codes = keys instanceof LongVector longs ? codesOfLongs(longs) : codesOfSymbols(keys);
        if (codes == null) {
            return null;
        }
        int[] entries = entryScratch.ints(input.size());
        rowsLookedUp += input.size();
        while (!lookUp(codes, input.validity(), input.size(), entries)) {
            learn(input, codes);
        }
        return entries;
    }

    private int @Nullable [] codesOfSymbols(Vector input) {
        if (!symbolMemo.isWorthUsingFor(input)) {
            return null;
        } else if (!symbolMemo.isFor(input.entries())) {
            forget();
        }
        memo = symbolMemo.forDictionary(input.entries());
        return ((DictionaryVector) input).codes();
    }

    private int @Nullable [] codesOfLongs(LongVector input) {
        long span = input.high() - input.low();
        rowsSeen += input.size() - 1;
        if (span < 0
                || span >= WIDEST_RANGE
                || input.magnitude() > 0x1p62
                || rowsSeen < Math.max(span, Batch.CAPACITY)
                || valuesLearnt > Math.max(WIDEST_RANGE, rowsLookedUp / 4)) {
            return null;
        } else if (input.low() < firstLong || input.high() - firstLong >= memo.length) {
            // Room on both sides, since other segments' bounds differ a little.
            forget();
            firstLong = input.low() - span / 2 - 8;
            memo = new int[2 * (int) span + 17];
            rowsSeen = memo.length > WIDEST_RANGE / 8 ? span : rowsSeen;
        }
        return distances(input.values(), input.size(), firstLong, codeScratch.ints(input.size()));
    }

    private static int[] distances(long[] values, int size, long first, int[] codes) {
        for (int row = 0; row < size; row++) {
            codes[row] = (int) (values[row] - first);
        }
        return codes;
    }

    private void forget() {
        results = VectorBuilder.of(resultKind, 0);
        nullEntry = 0;
    }

    private boolean lookUp(int[] codes, long @Nullable [] validity, int count, int[] entries) {
        int[] remembered = memo;
        int all = IS_KNOWN;
        for (int row = 0; row < count; row++) {
            entries[row] = Bits.isValid(validity, row) ? remembered[codes[row]] : nullEntry;
            all &= entries[row];
        }
        return all != 0;
    }

    private void learn(Vector input, int[] codes) {
        int[] firstRows = newScratch.ints(input.size());
        int count = findNewValues(input, codes, firstRows);
        Vector values = body.evaluate(Batch.of(count, input.gather(firstRows, count, result)));
        valuesLearnt += count;
        VectorBuilder all = requireNonNull(results);
        for (int i = 0; i < count; i++) {
            boolean isTrue = values.kind() == Kind.LONG && !values.isNull(i) && values.getLong(i) != 0;
            remember(input, codes, firstRows[i], (all.size() + i) << FLAG_BITS | IS_KNOWN | (isTrue ? IS_TRUE : 0));
        }
        all.appendAll(values instanceof LongVector longs ? longs.measured() : values);
        known = all.view();
    }

    /** Writes the first row of each value that is not known yet. */
    private int findNewValues(Vector input, int[] codes, int[] firstRows) {
        int count = 0;
        // Marks carry no IS_KNOWN, and are taken off again before the body gets its chance to fail.
        for (int row = 0; row < input.size(); row++) {
            if ((input.isNull(row) ? nullEntry : memo[codes[row]]) == 0) {
                firstRows[count++] = row;
                remember(input, codes, row, 1 << FLAG_BITS);
            }
        }
        for (int i = 0; i < count; i++) {
            remember(input, codes, firstRows[i], 0);
        }
        return count;
    }

    private void remember(Vector input, int[] codes, int row, int entry) {
        if (input.isNull(row)) {
            nullEntry = entry;
        } else {
            memo[codes[row]] = entry;
        }
    }
}
