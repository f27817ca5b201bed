package io.colonnade.formats.parquet;

import io.airlift.compress.Compressor;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import io.colonnade.error.SqlError;
import io.colonnade.formats.values.FileWindow;
import io.colonnade.resource.Heap;
import io.colonnade.storage.vector.ByteSink;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** Compresses pages, and expands those of one column into a buffer that it reuses. */
final class PageCodec {
    private static final int HADOOP_FRAME_HEADER = 2 * Integer.BYTES;
    private static final int ZIP_BUFFER = 1 << 14;

    private @Nullable ZstdDecompressor zstd;
    private byte[] buffer = {};

    static ByteBuffer compress(CompressionCodec codec, ByteSink page) {
        if (codec == CompressionCodec.UNCOMPRESSED) {
            return ByteBuffer.wrap(page.array(), 0, page.size());
        } else if (codec == CompressionCodec.GZIP) {
            ByteArrayOutputStream zipped = new ByteArrayOutputStream();
            try (GZIPOutputStream out = new GZIPOutputStream(zipped, ZIP_BUFFER)) {
                page.writeTo(out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return ByteBuffer.wrap(zipped.toByteArray());
        }
        Compressor compressor = codec == CompressionCodec.ZSTD ? new ZstdCompressor() : new SnappyCompressor();
        byte[] packed = new byte[compressor.maxCompressedLength(page.size())];
        return ByteBuffer.wrap(packed, 0, compressor.compress(page.array(), 0, page.size(), packed, 0, packed.length));
    }

    /** The page's bytes, with {@link FileWindow#SLACK} after them. They hold until the next call. */
    ByteBuffer expand(CompressionCodec codec, ByteBuffer packed, int size) throws IOException {
        if (codec == CompressionCodec.UNCOMPRESSED || size == 0) {
            return packed.slice(packed.position(), size).order(ByteOrder.LITTLE_ENDIAN);
        } else if (buffer.length - FileWindow.SLACK < size) {
            Heap.requireArray(size);
            buffer = new byte[size + FileWindow.SLACK];
        }
        int found = switch (codec) {
            case SNAPPY -> expand(new SnappyDecompressor(), packed, 0, size);
            case LZ4_RAW -> expand(new Lz4Decompressor(), packed, 0, size);
            case LZ4 ->
                isHadoopLz4(packed, size) ? expandHadoopLz4(packed) : expand(new Lz4Decompressor(), packed, 0, size);
            case ZSTD -> {
                zstd = zstd == null ? new ZstdDecompressor() : zstd;
                yield expand(zstd, packed, 0, size);
            }
            case GZIP -> unzip(packed, size);
            default -> throw SqlError.unsupported("Parquet's " + codec + " compression");
        };
        if (found != size) {
            throw new IOException("a page has " + found + " bytes, and its header says " + size);
        }
        return ByteBuffer.wrap(buffer).slice(0, size).order(ByteOrder.LITTLE_ENDIAN);
    }

    private int expand(Decompressor decompressor, ByteBuffer packed, int at, int size) {
        return decompressor.decompress(
                packed.array(), packed.arrayOffset() + packed.position(), packed.remaining(), buffer, at, size);
    }

    private int unzip(ByteBuffer packed, int size) throws IOException {
        try (InputStream in = new GZIPInputStream(
                new ByteArrayInputStream(packed.array(), packed.arrayOffset() + packed.position(), packed.remaining()),
                ZIP_BUFFER)) {
            return in.readNBytes(buffer, 0, size + 1);
        }
    }

    /** The old codec LZ4 names two things: one bare block, or Hadoop's frames, whose two lengths then add up. */
    private static boolean isHadoopLz4(ByteBuffer packed, int size) {
        ByteBuffer frames = packed.slice();
        long at = 0;
        long total = 0;
        while (at <= frames.limit() - HADOOP_FRAME_HEADER) {
            total += Integer.toUnsignedLong(frames.getInt((int) at));
            at += HADOOP_FRAME_HEADER + Integer.toUnsignedLong(frames.getInt((int) at + Integer.BYTES));
        }
        return at == frames.limit() && total == size;
    }

    private int expandHadoopLz4(ByteBuffer packed) {
        ByteBuffer frames = packed.slice();
        int done = 0;
        while (frames.hasRemaining()) {
            int size = frames.getInt();
            int length = frames.getInt();
            done += expand(new Lz4Decompressor(), frames.slice(frames.position(), length), done, size);
            frames.position(frames.position() + length);
        }
        return done;
    }
}
