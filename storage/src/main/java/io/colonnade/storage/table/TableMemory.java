package io.colonnade.storage.table;

import io.colonnade.resource.MemoryAccount;
import io.colonnade.resource.MemoryPool;
import io.colonnade.storage.encoding.ColumnEncoder;
import io.colonnade.storage.vector.ObjectVector;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a table's bytes in its database's {@link MemoryPool}. What forks share is counted once, in the pool of the
 * database that made it, until the last of them lets go. Used under the latch.
 */
final class TableMemory {
    private static final long FEWEST_BYTES_TO_WEIGH = 1 << 16;
    private static final int WEIGHINGS_PER_DOUBLING = 128;
    /** A symbol table's hash slots and spare room take about as much as its symbols. */
    private static final int BYTES_PER_SYMBOL_BYTE = 2;

    /** Bytes that tables of several databases may hold. */
    static final class Share {
        private final MemoryAccount account;
        private final AtomicInteger holders = new AtomicInteger();

        private Share(MemoryPool pool) {
            account = MemoryAccount.storing(pool);
        }
    }

    private final Table table;
    private List<Share> held = List.of();
    /** The origins' indexes and symbols, for a fork. */
    private List<Share> inherited = List.of();

    private long inheritedSymbolBytes;
    private @Nullable Share indexesAndSymbols;
    private long weighed;
    private long unweighed;

    TableMemory(Table table) {
        this.table = table;
    }

    /** About how many bytes a row takes; zero in a small table. */
    long bytesPerRow() {
        return weighed / Math.max(1, table.storedRows);
    }

    void noteAdded(@Nullable Object[] row) {
        long bytes = 0;
        for (Object value : row) {
            bytes += value instanceof Long ? Long.BYTES : ObjectVector.footprintOf(value);
        }
        noteAdded(bytes);
    }

    void noteAdded(long bytes) {
        unweighed += bytes;
        if (unweighed > FEWEST_BYTES_TO_WEIGH + weighed / WEIGHINGS_PER_DOUBLING) {
            weigh();
        }
    }

    void notePacked(Segment segment) {
        if (segment.share != null) {
            segment.share.account.record(segment.footprint());
        }
    }

    /** To be called when segments have been merged, or an index has gone. */
    void noteRewritten() {
        if (!held.isEmpty()) {
            weigh();
        }
    }

    /** For a fork that has just taken its origin's segments. */
    void inherit(TableMemory origin) {
        if (origin.indexesAndSymbols != null) {
            inherited = new ArrayList<>(origin.inherited);
            inherited.add(origin.indexesAndSymbols);
            inheritedSymbolBytes = symbolBytes();
            weigh();
        }
    }

    void release() {
        hold(List.of());
    }

    private void weigh() {
        MemoryPool pool = table.coordinator.memory();
        List<Share> shares = new ArrayList<>(inherited);
        weighed = 0;
        unweighed = 0;
        for (Segment segment : table.segments) {
            segment.share = segment.share == null ? new Share(pool) : segment.share;
            long bytes = segment.footprint();
            if (!segment.isInherited) {
                segment.share.account.record(bytes);
            }
            shares.add(segment.share);
            weighed += bytes;
        }
        long rest = Math.max(0, symbolBytes() - inheritedSymbolBytes);
        for (TableIndex index : table.indexes) {
            rest += index.footprint();
        }
        indexesAndSymbols = indexesAndSymbols == null ? new Share(pool) : indexesAndSymbols;
        indexesAndSymbols.account.record(rest);
        shares.add(indexesAndSymbols);
        hold(shares);
    }

    private long symbolBytes() {
        long bytes = 0;
        for (ColumnEncoder encoder : table.packer.encoders()) {
            bytes += BYTES_PER_SYMBOL_BYTE * encoder.symbolFootprint();
        }
        return bytes;
    }

    private void hold(List<Share> shares) {
        for (Share share : shares) {
            share.holders.incrementAndGet();
        }
        for (Share share : held) {
            if (share.holders.decrementAndGet() == 0) {
                share.account.close();
            }
        }
        held = shares;
    }
}
