package io.colonnade.formats.arrow;

import io.airlift.compress.zstd.ZstdDecompressor;
import io.colonnade.resource.Heap;
import io.colonnade.storage.vector.Bits;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;
import org.jspecify.annotations.Nullable;

/** Hands out a record batch's nodes and buffers in their order. A buffer is read only when it is first used. */
final class BatchParts {
    private static final long NOT_COMPRESSED = -1;

    final Map<Long, Dictionary> dictionaries;

    private final RecordBatch header;
    private final Region.Body body;
    private final ByteOrder order;
    private int nodes;
    private int buffers;
    private int views;

    /** One array of a batch: its length, and which of its values are NULL. */
    record Node(long length, @Nullable Region validity) {
        /** Fails unless the array has these values and the heap has room for them. */
        void require(long from, int count) {
            Objects.checkFromIndexSize(from, count, length);
            Heap.requireArray((long) count * Long.BYTES);
        }

        long @Nullable [] validity(long from, int count) {
            require(from, count);
            return validity == null || count == 0 ? null : bits(validity, from, count);
        }
    }

    BatchParts(RecordBatch header, Region.Body body, ByteOrder order, Map<Long, Dictionary> dictionaries) {
        this.header = header;
        this.body = body;
        this.order = order;
        this.dictionaries = dictionaries;
    }

    static long[] bits(Region bitmap, long from, int count) {
        int skipped = (int) (from % Byte.SIZE);
        ByteBuffer bytes = bitmap.slice(from / Byte.SIZE, (skipped + count + Byte.SIZE - 1) / Byte.SIZE);
        return Arrays.copyOf(BitSet.valueOf(bytes).get(skipped, skipped + count).toLongArray(), Bits.words(count));
    }

    /** The next array, with its validity buffer if its layout has one. */
    Node node(boolean hasValidity) {
        FieldNode node = header.nodes(Objects.checkIndex(nodes++, header.nodesLength()));
        Region validity = hasValidity ? buffer() : null;
        return new Node(node.length(), node.nullCount() == 0 ? null : validity);
    }

    /** The length of the next array. */
    long nextLength() {
        return header.nodes(Objects.checkIndex(nodes, header.nodesLength())).length();
    }

    Region buffer() {
        Buffer place = header.buffers(Objects.checkIndex(buffers++, header.buffersLength()));
        return new Region() {
            private @Nullable Region content;

            @Override
            public ByteBuffer slice(long from, int count) {
                if (count == 0) {
                    return ByteBuffer.allocate(0);
                } else if (content == null) {
                    Region stored = body.region(place.offset(), place.length());
                    content = header.compression() == null
                            ? stored
                            : Region.of(expanded(stored.slice(0, Math.toIntExact(place.length()))));
                }
                return content.slice(from, count).order(order);
            }
        };
    }

    /** The data buffers of the next array of views. */
    List<Region> viewBuffers() {
        long count = header.variadicBufferCounts(Objects.checkIndex(views++, header.variadicBufferCountsLength()));
        return Stream.generate(this::buffer).limit(count).toList();
    }

    private ByteBuffer expanded(ByteBuffer stored) {
        long size = stored.order(ByteOrder.LITTLE_ENDIAN).getLong();
        if (size == NOT_COMPRESSED) {
            return stored.slice();
        }
        Heap.requireArray(size);
        byte[] bytes = new byte[Math.toIntExact(size)];
        int found = header.compression().codec() == CompressionType.ZSTD
                ? new ZstdDecompressor()
                        .decompress(
                                stored.array(),
                                stored.arrayOffset() + stored.position(),
                                stored.remaining(),
                                bytes,
                                0,
                                bytes.length)
                : Lz4Frame.expand(stored, bytes);
        return ByteBuffer.wrap(bytes).slice(0, found);
    }
}
