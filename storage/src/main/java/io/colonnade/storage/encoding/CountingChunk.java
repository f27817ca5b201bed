package io.colonnade.storage.encoding;

/** Consecutive numbers that are never stored, such as the positions of a segment's rows. */
final class CountingChunk extends NumberChunk {
    private final long first;

    CountingChunk(long first, int rowCount) {
        super(rowCount, first, first + rowCount - 1, RowOrder.STRICTLY_ASCENDING);
        this.first = first;
    }

    @Override
    void decode(int from, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = first + from + i;
        }
    }

    @Override
    void decode(int[] rows, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = first + rows[i];
        }
    }

    @Override
    long decode(int row) {
        return first + row;
    }

    @Override
    public String encoding() {
        return "counting";
    }

    @Override
    public int bitsPerRow() {
        return 0;
    }

    @Override
    public long footprint() {
        return 0;
    }
}
