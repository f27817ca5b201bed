package io.colonnade.formats.values;

import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.DictionaryVector;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads values of a fixed width as a file holds them, before they have a meaning. */
public final class RawValues {
    private RawValues() {}

    /** Takes signed integers of 1, 2, 4 or 8 bytes from the buffer's position. */
    public static long[] integers(ByteBuffer data, int width, int count, Scratch scratch) {
        long[] values = scratch.longs(count);
        int start = data.position();
        data.position(start + width * count);
        if (width == Long.BYTES) {
            data.slice(start, width * count).order(data.order()).asLongBuffer().get(values, 0, count);
        } else if (width == Integer.BYTES) {
            for (int i = 0; i < count; i++) {
                values[i] = data.getInt(start + Integer.BYTES * i);
            }
        } else {
            for (int i = 0; i < count; i++) {
                values[i] = width == 1 ? data.get(start + i) : data.getShort(start + Short.BYTES * i);
            }
        }
        return values;
    }

    public static BytesVector fixedBytes(ByteBuffer data, int width, int count, long @Nullable [] validity) {
        Objects.checkFromIndexSize(0, (long) width * count, data.remaining());
        byte[] bytes = new byte[width * count];
        data.get(bytes);
        int[] offsets = new int[count + 1];
        for (int i = 0; i <= count; i++) {
            offsets[i] = i * width;
        }
        return new BytesVector(bytes, offsets, count, validity);
    }

    /**
     * The entries that some codes name, and NULL where {@code validity} says so. The code under a NULL must be zero.
     *
     * @param lasting whether the entries are a dictionary that later batches will use too
     */
    public static Vector pick(
            Vector entries, boolean lasting, int[] codes, int count, long @Nullable [] validity, Scratch scratch) {
        if (validity != null && Bits.count(validity, count) == 0) {
            return new ConstantVector(entries.kind(), null, count);
        } else if (entries instanceof BytesVector bytes && entries.validity() == null) {
            int outside = 0;
            for (int i = 0; i < count; i++) {
                outside |= codes[i] | (entries.size() - 1 - codes[i]);
            }
            if (outside < 0) {
                throw new IndexOutOfBoundsException("a code lies outside its dictionary");
            }
            return new DictionaryVector(bytes, lasting, codes, count, validity);
        } else if (entries instanceof LongVector longs && entries.validity() == null) {
            long[] values = longs.gather(codes, count, scratch).values();
            return new LongVector(values, count, validity, longs.low(), longs.high());
        }
        VectorBuilder picked = VectorBuilder.of(entries.kind(), count);
        for (int i = 0; i < count; i++) {
            if (Bits.isValid(validity, i)) {
                picked.append(entries, Objects.checkIndex(codes[i], entries.size()));
            } else {
                picked.appendNull();
            }
        }
        return picked.view();
    }
}
