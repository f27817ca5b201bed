package io.colonnade.planner.evaluate;

import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.DictionaryVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Runs an expression of one coded column once for each symbol. Only symbols that a row uses are evaluated, so a symbol
 * left over from deleted or filtered rows raises no error.
 */
final class PerSymbol extends Evaluator {

    // A memo entry is the result's place, above these two flags.
    private static final int IS_TRUE = 1;
    private static final int IS_KNOWN = 2;
    private static final int FLAG_BITS = 2;

    private final int column;
    private final Evaluator body;
    private final Kind resultKind;
    private final EntryMemo memo = new EntryMemo();
    private final Scratch entryScratch = new Scratch();
    private final Scratch newScratch = new Scratch();
    private final Scratch result = new Scratch();
    private VectorBuilder results;
    private @Nullable Vector known;
    private int nullEntry;

    PerSymbol(int column, Evaluator body, Kind resultKind) {
        this.column = column;
        this.body = body;
        this.resultKind = resultKind;
        this.results = VectorBuilder.of(resultKind, 0);
    }

    @Override
    Vector compute(Batch batch) {
        Vector input = batch.column(column);
        int size = input.size();
        if (!memo.isWorthUsingFor(input)) {
            return body.evaluate(Batch.of(size, input));
        }
        int[] places = entriesFor((DictionaryVector) input);
        for (int row = 0; row < size; row++) {
            places[row] >>>= FLAG_BITS;
        }
        // One object for as long as nothing is learned, so that those above can keep what they know of it.
        known = known != null && known.size() == results.size() ? known : results.view();
        return known instanceof BytesVector text
                ? new DictionaryVector(text, true, places, size, Bits.gather(text.validity(), places, size, result))
                : known.gather(places, size, result);
    }

    @Override
    int findTrue(Batch batch, int[] rows) {
        Vector input = batch.column(column);
        if (!memo.isWorthUsingFor(input)) {
            return body.select(Batch.of(input.size(), input), rows);
        }
        int[] entries = entriesFor((DictionaryVector) input);
        int count = 0;
        for (int row = 0; row < input.size(); row++) {
            rows[count] = row;
            count += entries[row] & IS_TRUE;
        }
        return count;
    }

    private int[] entriesFor(DictionaryVector input) {
        if (!memo.isFor(input.entries())) {
            results = VectorBuilder.of(resultKind, 0);
            known = null;
            nullEntry = 0;
        }
        int[] remembered = memo.forDictionary(input.entries());
        int[] entries = entryScratch.ints(input.size());
        if (!lookUp(input, remembered, entries)) {
            learn(input, remembered);
            lookUp(input, remembered, entries);
        }
        return entries;
    }

    private boolean lookUp(DictionaryVector input, int[] remembered, int[] entries) {
        int[] codes = input.codes();
        long[] validity = input.validity();
        int all = IS_KNOWN;
        for (int row = 0; row < input.size(); row++) {
            entries[row] = Bits.isValid(validity, row) ? remembered[codes[row]] : nullEntry;
            all &= entries[row];
        }
        return all != 0;
    }

    private void learn(DictionaryVector input, int[] remembered) {
        int[] codes = input.codes();
        int[] firstRows = newScratch.ints(input.size());
        int count = 0;
        // Marks carry no IS_KNOWN, and are taken off again before the body gets its chance to fail.
        int mark = 1 << FLAG_BITS;
        for (int row = 0; row < input.size(); row++) {
            if (entryOf(input, row, remembered) == 0) {
                firstRows[count++] = row;
                remember(input.isNull(row), codes[row], remembered, mark);
            }
        }
        for (int i = 0; i < count; i++) {
            remember(input.isNull(firstRows[i]), codes[firstRows[i]], remembered, 0);
        }
        Vector values = body.evaluate(Batch.of(count, input.gather(firstRows, count, result)));
        for (int i = 0; i < count; i++) {
            boolean isTrue = values.kind() == Kind.LONG && !values.isNull(i) && values.getLong(i) != 0;
            remember(
                    input.isNull(firstRows[i]),
                    codes[firstRows[i]],
                    remembered,
                    results.size() << FLAG_BITS | IS_KNOWN | (isTrue ? IS_TRUE : 0));
            results.append(values, i);
        }
    }

    private int entryOf(DictionaryVector input, int row, int[] remembered) {
        return input.isNull(row) ? nullEntry : remembered[input.codes()[row]];
    }

    private void remember(boolean isNull, int code, int[] remembered, int entry) {
        if (isNull) {
            nullEntry = entry;
        } else {
            remembered[code] = entry;
        }
    }
}
