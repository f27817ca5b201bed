package io.colonnade.formats.arrow;

import io.colonnade.formats.values.RawValues;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesBuilder;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Reads the raw values of arrays that have no children. */
final class FlatLayouts {
    private static final int VIEW_BYTES = 16;
    private static final int LONGEST_INLINE = 12;

    private FlatLayouts() {}

    static ArrowType.Values nulls(BatchParts parts) {
        BatchParts.Node node = parts.node(false);
        return (from, count) -> {
            node.require(from, count);
            return new ConstantVector(Kind.BYTES, null, count);
        };
    }

    static ArrowType.Values booleans(BatchParts parts) {
        BatchParts.Node node = parts.node(true);
        Region data = parts.buffer();
        return (from, count) -> {
            long[] validity = node.validity(from, count);
            long[] bits = BatchParts.bits(data, from, count);
            long[] values = new long[count];
            Arrays.setAll(values, row -> Bits.bit(bits, row));
            return new LongVector(values, count, validity);
        };
    }

    static ArrowType.Values integers(BatchParts parts, int width) {
        BatchParts.Node node = parts.node(true);
        Region data = parts.buffer();
        return (from, count) -> {
            long[] validity = node.validity(from, count);
            long[] values = integers(data, width, from, count);
            for (int row = 0; validity != null && row < count; row++) {
                values[row] &= -Bits.bit(validity, row);
            }
            return new LongVector(values, count, validity);
        };
    }

    static long[] integers(Region data, int width, long from, int count) {
        return RawValues.integers(
                data.slice(from * width, Math.multiplyExact(count, width)), width, count, new Scratch());
    }

    static ArrowType.Values fixedBytes(BatchParts parts, int width) {
        BatchParts.Node node = parts.node(true);
        Region data = parts.buffer();
        return (from, count) -> RawValues.fixedBytes(
                data.slice(from * width, Math.multiplyExact(count, width)), width, count, node.validity(from, count));
    }

    static ArrowType.Values byteStrings(BatchParts parts, int offsetWidth) {
        BatchParts.Node node = parts.node(true);
        Region ends = parts.buffer();
        Region data = parts.buffer();
        return (from, count) -> {
            Span span = Span.of(ends, offsetWidth, from, count);
            ByteBuffer stored = data.slice(span.start(), span.length());
            byte[] bytes = new byte[span.length()];
            stored.get(bytes);
            return new BytesVector(bytes, span.offsets(), count, node.validity(from, count));
        };
    }

    static ArrowType.Values views(BatchParts parts) {
        BatchParts.Node node = parts.node(true);
        Region views = parts.buffer();
        List<Region> data = parts.viewBuffers();
        return (from, count) -> {
            long[] validity = node.validity(from, count);
            ByteBuffer all = views.slice(from * VIEW_BYTES, Math.multiplyExact(count, VIEW_BYTES));
            BytesBuilder values = new BytesBuilder(count);
            for (int row = 0, at = 0; row < count; row++, at += VIEW_BYTES) {
                if (!Bits.isValid(validity, row)) {
                    values.appendNull();
                    continue;
                }
                int length = all.getInt(at);
                ByteBuffer bytes = length <= LONGEST_INLINE
                        ? all.slice(at + Integer.BYTES, length)
                        : data.get(all.getInt(at + 2 * Integer.BYTES))
                                .slice(all.getInt(at + 3 * Integer.BYTES), length);
                values.appendBytes(bytes.array(), bytes.arrayOffset(), bytes.arrayOffset() + length);
            }
            return values.view();
        };
    }

    /** Where some rows' bytes or elements lie, with their offsets counted from that start. */
    record Span(long start, int[] offsets) {
        static Span of(Region ends, int width, long from, int count) {
            int[] offsets = new int[count + 1];
            if (count == 0) {
                return new Span(0, offsets);
            }
            long[] stored = integers(ends, width, from, count + 1);
            long descending = 0;
            for (int row = 1; row <= count; row++) {
                offsets[row] = (int) (stored[row] - stored[0]);
                descending |= stored[row] | (stored[row] - stored[row - 1]);
            }
            if ((descending | stored[0]) < 0 || stored[count] - stored[0] != offsets[count]) {
                throw new IllegalArgumentException("an array's offsets do not ascend");
            }
            return new Span(stored[0], offsets);
        }

        int length() {
            return offsets[offsets.length - 1];
        }
    }
}
