package io.colonnade.storage.encoding;

import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.CodesBuilder;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One or more of a chunk's rows, in ascending order. */
public record Excerpt(ColumnChunk chunk, int[] rows) {
    /** The rows of all parts, one after another, in a plain chunk. */
    public static ColumnChunk plain(List<Excerpt> parts, Kind kind) {
        boolean anyCoded =
                parts.stream().anyMatch(part -> CodesBuilder.suits(part.chunk.gather(part.rows, 1, new Scratch())));
        VectorBuilder all = anyCoded ? new CodesBuilder(rowCount(parts)) : VectorBuilder.of(kind, rowCount(parts));
        appendAll(parts, all);
        return new PlainChunk(all.view());
    }

    public static void appendAll(List<Excerpt> parts, VectorBuilder target) {
        Scratch scratch = new Scratch();
        for (Excerpt part : parts) {
            target.appendAll(part.chunk.gather(part.rows, part.rows.length, scratch));
        }
    }

    /**
     * As {@link #plain}, but in the form that the parts have if they are packed alike. That spares choosing a form,
     * counting the values, looking up symbols and compressing text.
     */
    public static ColumnChunk join(List<Excerpt> parts, Kind kind) {
        ColumnChunk first = parts.get(0).chunk;
        if (!parts.stream().allMatch(part -> first.isPackedLike(part.chunk))) {
            return plain(parts, kind);
        }
        int count = rowCount(parts);
        return first.joined(parts, count, validity(parts, count));
    }

    private static int rowCount(List<Excerpt> parts) {
        return parts.stream().mapToInt(part -> part.rows.length).sum();
    }

    private static long @Nullable [] validity(List<Excerpt> parts, int count) {
        long[] all = Bits.allSet(count);
        Scratch scratch = new Scratch();
        int at = 0;
        for (Excerpt part : parts) {
            long[] own = Bits.gather(part.chunk.validity, part.rows, part.rows.length, scratch);
            if (own != null) {
                Bits.clearWhereClear(own, part.rows.length, all, at);
            }
            at += part.rows.length;
        }
        return Bits.count(all, count) == count ? null : all;
    }

    /** Fills an array with the longs that {@code reader} gives for each part in turn. */
    static long[] longs(List<Excerpt> parts, int count, BiConsumer<Excerpt, long[]> reader) {
        long[] all = new long[count];
        Scratch scratch = new Scratch();
        int at = 0;
        for (Excerpt part : parts) {
            long[] own = scratch.longs(part.rows.length);
            reader.accept(part, own);
            System.arraycopy(own, 0, all, at, part.rows.length);
            at += part.rows.length;
        }
        return all;
    }
}
