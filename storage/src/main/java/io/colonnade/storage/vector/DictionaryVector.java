package io.colonnade.storage.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Byte strings as codes into a dictionary, whose entries may repeat and need not all be in use. */
public final class DictionaryVector extends Vector {
    private final BytesVector dictionary;
    private final boolean lasting;
    private final int[] codes;

    public DictionaryVector(
            BytesVector dictionary, boolean lasting, int[] codes, int size, long @Nullable [] validity) {
        super(size, validity);
        this.dictionary = dictionary;
        this.lasting = lasting;
        this.codes = codes;
    }

    /** Whether the dictionary is not borrowed and comes back in later batches, so work on an entry is worth keeping. */
    public boolean isLasting() {
        return lasting;
    }

    public int[] codes() {
        return codes;
    }

    /** The codes, borrowed from {@code scratch}. */
    public LongVector codesAsLongs(Scratch scratch) {
        long[] out = scratch.longs(size);
        for (int row = 0; row < size; row++) {
            out[row] = codes[row];
        }
        return new LongVector(out, size, validity, 0, Math.max(0, dictionary.size - 1));
    }

    @Override
    public Kind kind() {
        return Kind.BYTES;
    }

    @Override
    Object valueAt(int row) {
        return dictionary.valueAt(codes[row]);
    }

    @Override
    public BytesVector entries() {
        return dictionary;
    }

    @Override
    public int entryOf(int row) {
        return codes[row];
    }

    @Override
    public int[] entryNumbers(Scratch scratch) {
        return codes;
    }

    @Override
    public Vector gather(int[] rows, int count, Scratch scratch) {
        // First, because the codes overwrite rows that are listed in the same scratch.
        long[] present = Bits.gather(validity, rows, count, scratch);
        int[] out = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            out[i] = codes[rows[i]];
        }
        return new DictionaryVector(dictionary, lasting, out, count, present);
    }

    @Override
    public Vector copy() {
        return lasting
                ? new DictionaryVector(dictionary, true, Arrays.copyOf(codes, size), size, validityCopy())
                : super.copy();
    }

    @Override
    public long footprint() {
        return 4L * codes.length + validityFootprint();
    }
}
