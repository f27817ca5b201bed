package io.colonnade.formats.arrow;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** Expands an LZ4 frame. Arrow's blocks refer back to earlier ones, which the pure-Java libraries do not follow. */
final class Lz4Frame {
    private static final int MAGIC = 0x184D2204;
    private static final int HAS_BLOCK_SUMS = 0x10;
    private static final int HAS_SIZE = 0x08;
    private static final int SHORTEST_MATCH = 4;
    private static final int LONG_LENGTH = 15;

    private Lz4Frame() {}

    /** Returns how many bytes it wrote. */
    static int expand(ByteBuffer frame, byte[] out) {
        if (frame.order(ByteOrder.LITTLE_ENDIAN).getInt() != MAGIC) {
            throw new IllegalArgumentException("a buffer is no LZ4 frame");
        }
        int flags = frame.get();
        // Past the block size, the content size and the header's checksum.
        frame.position(frame.position() + 2 + ((flags & HAS_SIZE) == 0 ? 0 : Long.BYTES));
        int done = 0;
        for (int header = frame.getInt(); header != 0; header = frame.getInt()) {
            int length = header & Integer.MAX_VALUE;
            ByteBuffer block = frame.slice(frame.position(), length).order(ByteOrder.LITTLE_ENDIAN);
            if (header < 0) {
                block.get(out, done, length);
                done += length;
            } else {
                done = expandBlock(block, out, done);
            }
            frame.position(frame.position() + length + ((flags & HAS_BLOCK_SUMS) == 0 ? 0 : Integer.BYTES));
        }
        return done;
    }

    private static int expandBlock(ByteBuffer block, byte[] out, int start) {
        int at = start;
        while (true) {
            int token = block.get() & 0xFF;
            int literals = length(token >> 4, block);
            block.get(out, at, literals);
            at += literals;
            if (!block.hasRemaining()) {
                return at;
            }
            int source = Objects.checkIndex(at - (block.getShort() & 0xFFFF), at);
            // A match may overlap its own output, so it is copied in steps that double.
            for (int end = at + length(token & LONG_LENGTH, block) + SHORTEST_MATCH, step; at < end; at += step) {
                step = Math.min(at - source, end - at);
                System.arraycopy(out, source, out, at, step);
            }
        }
    }

    private static int length(int first, ByteBuffer block) {
        int length = first;
        for (int more = first == LONG_LENGTH ? 0xFF : 0; more == 0xFF; length += more) {
            more = block.get() & 0xFF;
        }
        return length;
    }
}
