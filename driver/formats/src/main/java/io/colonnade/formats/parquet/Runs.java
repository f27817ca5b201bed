package io.colonnade.formats.parquet;

import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.Words;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;

/**
 * Parquet's mix of repeated and bit-packed runs, which holds levels and dictionary codes. It is read a batch at a time,
 * which the library's reader cannot do.
 */
final class Runs {
    private static final int GROUP = 8;
    private static final int VARINT_BITS = 7;
    private static final int WIDEST_FOUR_TO_A_LOAD = 14;

    private final ByteBuffer data;
    private final int width;
    private int left;
    private boolean repeated;
    private int value;
    private long bit;

    /** The data must have {@link FileWindow#SLACK} after it. */
    Runs(ByteBuffer data, int width) {
        this.data = data;
        this.width = Objects.checkIndex(width, Integer.SIZE + 1);
    }

    static int widthOf(int largest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(largest);
    }

    /** Writes values as one run. */
    static ByteSink of(int[] values, int count, int width) {
        int differing = 0;
        for (int i = 0; i < count; i++) {
            differing |= values[i] ^ values[0];
        }
        if (differing == 0) {
            return repeating(count == 0 ? 0 : values[0], count, width);
        }
        int groups = Math.floorDiv(count + GROUP - 1, GROUP);
        ByteSink out = header((long) groups << 1 | 1);
        int end = out.size() + groups * width;
        out.putBits(values, count, width);
        return out.put(new byte[end - out.size()]);
    }

    static ByteSink repeating(int value, int count, int width) {
        return header((long) count << 1).put(value, bytesOf(width));
    }

    /** Passes over the next values if they are all this one, as far as can be told without unpacking them. */
    boolean skipIfAll(int expected, int count) {
        if (left == 0) {
            startRun();
        }
        boolean all = repeated && value == expected && left >= count;
        left -= all ? count : 0;
        return all;
    }

    void read(int[] into, int count) {
        for (int done = 0, taken; done < count; done += taken) {
            if (left == 0) {
                startRun();
            }
            taken = Math.min(left, count - done);
            left -= taken;
            if (repeated) {
                Arrays.fill(into, done, done + taken, value);
            } else {
                unpack(into, done, taken);
            }
        }
    }

    void skip(int count) {
        for (int done = 0, taken; done < count; done += taken) {
            if (left == 0) {
                startRun();
            }
            taken = Math.min(left, count - done);
            left -= taken;
            bit += (long) taken * width;
        }
    }

    private void unpack(int[] into, int from, int count) {
        Objects.checkFromIndexSize(bit, (long) count * width, (long) data.limit() * Byte.SIZE);
        byte[] bytes = data.array();
        long at = bit + (long) data.arrayOffset() * Byte.SIZE;
        long mask = (1L << width) - 1;
        int i = from;
        for (; width <= WIDEST_FOUR_TO_A_LOAD && i <= from + count - 4; i += 4, at += 4L * width) {
            long word = Words.at(bytes, (int) (at >>> 3)) >>> (at & 7);
            into[i] = (int) (word & mask);
            into[i + 1] = (int) (word >>> width & mask);
            into[i + 2] = (int) ((word >>> (2 * width)) & mask);
            into[i + 3] = (int) ((word >>> (3 * width)) & mask);
        }
        for (; i < from + count; i++, at += width) {
            into[i] = (int) (Words.at(bytes, (int) (at >>> 3)) >>> (at & 7) & mask);
        }
        bit += (long) count * width;
    }

    private void startRun() {
        long header = 0;
        byte next;
        int shift = 0;
        do {
            next = data.get();
            header |= (next & 0x7FL) << shift;
            shift += VARINT_BITS;
        } while (next < 0);
        repeated = (header & 1) == 0;
        left = Math.toIntExact(repeated ? header >>> 1 : (header >>> 1) * GROUP);
        bit = (long) data.position() * Byte.SIZE;
        if (repeated) {
            value = 0;
            for (int i = 0; i < bytesOf(width); i++) {
                value |= (data.get() & 0xFF) << (i * Byte.SIZE);
            }
        } else {
            // Some writers leave out the padding of the last run.
            data.position((int) Math.min(data.limit(), data.position() + (header >>> 1) * width));
        }
    }

    private static ByteSink header(long header) {
        ByteSink out = new ByteSink();
        long rest = header;
        for (; rest >>> VARINT_BITS != 0; rest >>>= VARINT_BITS) {
            out.put(rest | 0x80, 1);
        }
        return out.put(rest, 1);
    }

    private static int bytesOf(int width) {
        return (width + Byte.SIZE - 1) / Byte.SIZE;
    }
}
