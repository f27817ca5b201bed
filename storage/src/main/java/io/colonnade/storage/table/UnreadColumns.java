package io.colonnade.storage.table;

import io.colonnade.resource.Heap;
import io.colonnade.storage.encoding.ChunkFormat;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.DatabaseFile;
import io.colonnade.storage.vector.Kind;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A segment's columns, each of which stays in the file until it is first used. Any thread may read them. */
final class UnreadColumns {
    final StoredSegment stored;
    private final Kind[] kinds;
    private final DatabaseFile file;
    private final ChunkFormat format;
    private final AtomicReferenceArray<@Nullable ColumnChunk> chunks;
    /** Whether a snapshot has held them, and so may outlive their table. */
    boolean viewed;

    volatile long bytesRead;

    UnreadColumns(StoredSegment stored, Kind[] kinds, DatabaseFile file, ChunkFormat format) {
        this.stored = stored;
        this.kinds = kinds;
        this.file = file;
        this.format = format;
        chunks = new AtomicReferenceArray<>(kinds.length);
    }

    /** Whether values of a kind may stand in a column of another. */
    static void requireKind(Kind found, Kind declared) {
        ByteReader.require(
                found == declared || (found == Kind.OBJECT && declared == Kind.LONG),
                "a column holds the wrong kind of values");
    }

    ColumnChunk column(int ordinal) {
        ColumnChunk chunk = chunks.get(ordinal);
        return chunk == null ? read(ordinal) : chunk;
    }

    ColumnChunk[] all() {
        ColumnChunk[] all = new ColumnChunk[kinds.length];
        Arrays.setAll(all, this::column);
        return all;
    }

    /** Whether some column is still only in the file. */
    boolean isNeeded() {
        for (int ordinal = 0; ordinal < kinds.length; ordinal++) {
            if (chunks.get(ordinal) == null) {
                return true;
            }
        }
        return false;
    }

    private synchronized ColumnChunk read(int ordinal) {
        ColumnChunk chunk = chunks.get(ordinal);
        if (chunk == null) {
            StoredSymbols symbols = stored.symbols[ordinal];
            chunk = file.read(stored.blocks[ordinal], in -> {
                ColumnChunk read = format.read(in, stored.rows, symbols == null ? null : symbols.dictionary);
                requireKind(read.kind(), kinds[ordinal]);
                return read;
            });
            long total = bytesRead + chunk.footprint();
            Heap.requireRoom(0, "table");
            chunks.set(ordinal, chunk);
            bytesRead = total;
        }
        return chunk;
    }
}
