package io.colonnade.storage.table;

import io.colonnade.storage.encoding.ColumnEncoder;
import io.colonnade.storage.file.Block;
import io.colonnade.storage.file.DatabaseFile;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;

/** Writes the committed state as a new root. Segments that the file already holds are only named. Used under the latch. */
final class Checkpoint {
    private final Journal journal;
    private final Store store;
    private final RecordWriter writer;
    private final List<Table> tables = new ArrayList<>();
    private final List<Block> inUse = new ArrayList<>();
    private final Set<StoredSymbols> dictionaries = new LinkedHashSet<>();

    Checkpoint(Journal journal) {
        this.journal = journal;
        store = journal.store;
        writer = new RecordWriter(journal);
        for (Table table : new TreeMap<>(store.tables).values()) {
            if (table.committed && table.durable) {
                tables.add(table);
            }
        }
    }

    /** Moves blocks from the end of the file into its gaps. Only for a file that is closing, which nobody reads. */
    void shrinkFile() {
        DatabaseFile file = journal.file;
        long size = file.bytesInUse();
        for (Table table : tables) {
            for (Segment segment : table.segments) {
                Block[] blocks = segment.stored == null ? new Block[0] : segment.stored.blocks;
                Arrays.setAll(blocks, column -> file.movedWithin(size, blocks[column]));
            }
        }
        for (StoredSymbols symbols : journal.dictionaries.values()) {
            symbols.pieces.replaceAll(
                    piece -> new StoredSymbols.Piece(file.movedWithin(size, piece.block()), piece.symbols()));
        }
        write(false);
    }

    void write(boolean withLog) {
        boolean done = false;
        try {
            storeChangedSegments();
            findBlocksInUse();
            int earlier = writer.newBlocks().size();
            writeSteps();
            Block root = writer.store(writer.finish(Integer.MAX_VALUE));
            inUse.addAll(writer.newBlocks().subList(earlier, writer.newBlocks().size()));
            journal.file.checkpoint(root, inUse, withLog);
            done = true;
        } finally {
            if (!done) {
                writer.abandon();
            }
        }
        journal.dictionaries.values().removeIf(symbols -> !dictionaries.contains(symbols));
    }

    private void storeChangedSegments() {
        for (Table table : tables) {
            writer.noteCaughtUp(table);
            for (Segment segment : table.segments) {
                StoredSegment stored = segment.stored;
                if (segment.rowCount > 0 && (stored == null || stored.outdated || stored.rows < segment.rowCount)) {
                    writer.storeValues(segment);
                }
            }
        }
        writer.restart();
    }

    /** A running query may yet read a column of a table that has been dropped. */
    private void findBlocksInUse() {
        for (Table table : store.tables.values()) {
            for (Segment segment : table.segments) {
                if (segment.stored != null) {
                    segment.stored.addBlocksTo(inUse, dictionaries);
                }
            }
            for (ColumnEncoder encoder : table.packer.encoders()) {
                StoredSymbols symbols = journal.dictionaries.get(encoder.dictionary());
                if (symbols != null) {
                    dictionaries.add(symbols);
                }
            }
        }
        for (Iterator<WeakReference<UnreadColumns>> all = journal.unread.iterator(); all.hasNext(); ) {
            UnreadColumns columns = all.next().get();
            if (columns == null || !columns.isNeeded()) {
                all.remove();
            } else if (columns.viewed) {
                columns.stored.addBlocksTo(inUse, dictionaries);
            }
        }
        for (StoredSymbols symbols : dictionaries) {
            symbols.addBlocksTo(inUse);
        }
    }

    private void writeSteps() {
        journal.definitions.forEach(writer::define);
        writer.nextId(store.nextId);
        new TreeMap<>(store.counters).forEach((id, counter) -> {
            if (counter.committed && counter.durable) {
                writer.counter(id, counter);
            }
        });
        for (StoredSymbols symbols : dictionaries) {
            symbols.pieces.forEach(piece -> writer.symbols(symbols, piece));
        }
        for (Table table : tables) {
            writer.table(table);
            writer.statistics(table);
            for (Segment segment : table.segments) {
                if (segment.stored != null) {
                    writer.segment(table, segment, segment.stored);
                    writer.mark(Step.LIVE, table, segment, 0, segment.rowCount, segment.committedRows());
                }
            }
        }
    }
}
