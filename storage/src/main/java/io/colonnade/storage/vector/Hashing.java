package io.colonnade.storage.vector;

/** Hashes whose high and low bits are both well mixed. */
public final class Hashing {
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    private Hashing() {}

    public static long of(long value) {
        long mixed = (value ^ value >>> 32) * GOLDEN;
        mixed = (mixed ^ mixed >>> 29) * GOLDEN;
        return mixed ^ mixed >>> 32;
    }

    /** Folds one more value into a hash. Only the high bits of the result are well mixed. */
    public static long combine(long hash, long value) {
        long sum = hash + value;
        return (sum ^ sum >>> 32) * GOLDEN;
    }

    /** For values of so many bits: a hash in the top {@code bits} bits that no two of them share. */
    public static long oneToOne(long value, int bits) {
        long multiplier = (GOLDEN >>> -bits) | 1;
        return (((value ^ (value >>> ((bits + 1) >> 1))) * multiplier) << 1) << (63 - bits);
    }

    public static long of(byte[] data, int from, int to) {
        long hash = (long) to - from;
        int at = from;
        for (; at + Long.BYTES < to; at += Long.BYTES) {
            hash = combine(hash, Words.at(data, at));
        }
        return of(hash * GOLDEN + Words.prefix(data, at, to));
    }
}
