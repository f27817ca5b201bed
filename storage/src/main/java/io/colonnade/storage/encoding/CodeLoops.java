package io.colonnade.storage.encoding;

/** The loops over packed codes. They work on whole groups of eight, each of which starts on a byte. */
interface CodeLoops {
    int WIDEST_FOR_SMALL_SETS = 6;
    int WIDEST_FOUR_TO_A_WORD = 14;
    int WIDEST = 28;

    /** Writes {@code base + code} for {@code count} rows, a multiple of eight. */
    void unpack(byte[] data, int width, int firstGroup, int count, long base, long[] out);

    void unpack(byte[] data, int width, int firstGroup, int count, int[] out);

    /** Flags the codes whose bit is set in {@code members}. */
    void inSmallSet(byte[] data, int width, int firstGroup, int groups, long members, byte[] flags);

    /** Flags the codes from {@code low} to {@code high}, a word at once. They must be four bits wide or more. */
    void inRange(byte[] data, int width, int firstGroup, int groups, long low, long high, byte[] flags);

    /** Flags the codes for which bit {@code offset + code} is set, modulo the bitmap's size. */
    void inBitmap(byte[] data, int width, int firstGroup, int groups, long[] bitmap, int offset, byte[] flags);

    /**
     * As {@link #inBitmap}, with {@code slope * row} added. If the values ascend, a pair of groups is looked at only when
     * the bitmap has a member between its first value and the next pair's.
     */
    void inBitmapSloped(
            byte[] data,
            int width,
            int firstGroup,
            int groups,
            long[] bitmap,
            int offset,
            int slope,
            boolean ascending,
            byte[] flags);
}
