package io.colonnade.storage.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads and writes bytes eight at a time, least significant first. */
public final class Words {
    /** The lowest bit of each byte. Multiplying a byte by this repeats it eight times. */
    public static final long LOW_BITS = 0x0101_0101_0101_0101L;

    public static final long HIGH_BITS = LOW_BITS << 7;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    public static long at(byte[] data, int index) {
        return (long) LONGS.get(data, index);
    }

    public static void put(byte[] data, int index, long word) {
        LONGS.set(data, index, word);
    }

    /** The first eight bytes of a range, or all of a shorter one padded with zeros. */
    public static long prefix(byte[] data, int from, int to) {
        int length = Math.min(to - from, Long.BYTES);
        if (length > 0 && from <= data.length - Long.BYTES) {
            return at(data, from) & -1L >>> -(length << 3);
        }
        long word = 0;
        for (int i = 0; i < length; i++) {
            word |= (data[from + i] & 0xFFL) << (i << 3);
        }
        return word;
    }

    /** Sets the top bit of each byte that is zero, and perhaps of some above the first such. */
    public static long zeroBytes(long word) {
        return (word - LOW_BITS) & ~word & HIGH_BITS;
    }
}
