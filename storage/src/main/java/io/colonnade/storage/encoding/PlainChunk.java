package io.colonnade.storage.encoding;

import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.DictionaryVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Values as they are: a table's tail, near-unique text, and objects. */
final class PlainChunk extends ColumnChunk {
    private final Vector values;

    PlainChunk(Vector values) {
        super(values.size(), values.validity());
        this.values = values;
    }

    @Override
    public Kind kind() {
        return values.kind();
    }

    @Override
    public long minimum() {
        return values instanceof LongVector longs ? longs.low() : Long.MIN_VALUE;
    }

    @Override
    public long maximum() {
        return values instanceof LongVector longs ? longs.high() : Long.MAX_VALUE;
    }

    @Override
    public RowOrder order() {
        return values instanceof LongVector longs ? RowOrder.of(longs) : RowOrder.NONE;
    }

    @Override
    Vector readRange(int from, int count, Scratch scratch) {
        if (from == 0 && count == rowCount) {
            return values;
        }
        if (values instanceof LongVector longs) {
            long[] out = scratch.longs(count);
            System.arraycopy(longs.values(), from, out, 0, count);
            return new LongVector(out, count, Bits.range(validity, from, count, scratch), longs.low(), longs.high());
        }
        int[] rows = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            rows[i] = from + i;
        }
        return values instanceof BytesVector text
                ? new DictionaryVector(text, false, rows, count, Bits.range(validity, from, count, scratch))
                : values.gather(rows, count, scratch);
    }

    @Override
    Vector readRows(int[] rows, int count, Scratch scratch) {
        return values.gather(rows, count, scratch);
    }

    @Override
    public @Nullable Object get(int row) {
        return values.get(row);
    }

    @Override
    public String encoding() {
        return "plain";
    }

    @Override
    public int bitsPerRow() {
        return values instanceof LongVector ? Long.SIZE : (int) (8 * values.footprint() / Math.max(1, rowCount));
    }

    @Override
    public long footprint() {
        return values.footprint()
                + (values instanceof DictionaryVector ? values.entries().footprint() : 0);
    }
}
