package io.colonnade.storage.table;

import io.colonnade.storage.encoding.ChunkFormat;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.encoding.ColumnEncoder;
import io.colonnade.storage.encoding.Dictionary;
import io.colonnade.storage.file.Block;
import io.colonnade.storage.file.ByteWriter;
import io.colonnade.storage.file.DatabaseFile;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one record's {@link Step}s, and the blocks that they refer to. Used under the latch. */
final class RecordWriter {
    private static final int MOST_BUFFERED_BYTES = 1 << 24;
    private static final int ROWS_PER_INSERT = 1024;

    private final Journal journal;
    private final DatabaseFile file;
    private final ChunkFormat format;
    private final ByteWriter steps = new ByteWriter();
    private final ByteWriter included = new ByteWriter();
    private final ByteWriter content = new ByteWriter();
    private final Scratch scratch = new Scratch();
    private final List<Block> newBlocks = new ArrayList<>();
    private final List<Runnable> undo = new ArrayList<>();

    RecordWriter(Journal journal) {
        this.journal = journal;
        file = journal.file;
        format = journal.format;
    }

    boolean isEmpty() {
        return steps.size() == 0 && included.size() == 0;
    }

    List<Block> newBlocks() {
        return newBlocks;
    }

    /** The record, with its steps moved to a block if they take more than {@code room}. */
    ByteWriter finish(int room) {
        if (included.size() + steps.size() > room) {
            moveStepsToBlock();
        }
        return included.size() == 0 ? steps : included.append(steps);
    }

    Block store(ByteWriter bytes) {
        Block block = file.write(bytes);
        newBlocks.add(block);
        return block;
    }

    /** For a record that will not reach the file: forgets that anything was stored. */
    void abandon() {
        for (int i = undo.size() - 1; i >= 0; i--) {
            undo.get(i).run();
        }
        newBlocks.forEach(file::discard);
    }

    void define(String key, byte @Nullable [] definition) {
        if (definition == null) {
            step(Step.UNDEFINE).text(key);
        } else {
            step(Step.DEFINE).text(key).bytes(definition);
        }
    }

    void nextId(int id) {
        step(Step.NEXT_ID).number(id);
    }

    void counter(int id, Counter counter) {
        synchronized (counter) {
            step(Step.COUNTER).number(id).number(counter.value()).flag(counter.isUsed());
        }
    }

    void table(Table table) {
        ByteWriter out =
                step(Step.TABLE).number(table.id).number(table.segmentRows).number(table.kinds.length);
        for (Kind kind : table.kinds) {
            ChunkFormat.writeKind(kind, out);
        }
    }

    void drop(int id) {
        step(Step.DROP).number(id);
    }

    void symbols(StoredSymbols symbols, StoredSymbols.Piece piece) {
        piece.block().write(step(Step.SYMBOLS).number(symbols.id).number(piece.symbols()));
    }

    void statistics(Table table) {
        ColumnEncoder[] encoders = table.packer.encoders();
        if (encoders.length > 0) {
            ByteWriter out = step(Step.STATISTICS).number(table.id).number(table.packer.rowsEncoded());
            for (ColumnEncoder encoder : encoders) {
                StoredSymbols symbols = journal.dictionaries.get(encoder.dictionary());
                encoder.write(out.number(symbols == null ? 0 : symbols.id));
            }
        }
    }

    /** Puts all of a segment's values in blocks, in the form that they have in memory. */
    StoredSegment storeValues(Segment segment) {
        ColumnChunk[] chunks = segment.chunks();
        Block[] blocks = new Block[chunks.length];
        @Nullable StoredSymbols[] symbols = new StoredSymbols[chunks.length];
        for (int column = 0; column < chunks.length; column++) {
            Dictionary dictionary = ChunkFormat.dictionaryOf(chunks[column]);
            symbols[column] = dictionary == null ? null : storeSymbols(dictionary);
            content.clear();
            // A tail that ran out of memory may have a row too many in some columns.
            format.write(
                    chunks[column].rowCount() == segment.rowCount
                            ? chunks[column]
                            : ColumnChunk.plain(chunks[column]
                                    .read(0, segment.rowCount, scratch)
                                    .copy()),
                    content);
            blocks[column] = store(content);
        }
        StoredSegment before = segment.stored;
        undo.add(() -> segment.stored = before);
        segment.stored = new StoredSegment(segment.rowCount, blocks, symbols);
        return segment.stored;
    }

    void segment(Table table, Segment segment, StoredSegment stored) {
        ByteWriter out = step(Step.SEGMENT, table, segment.number).number(stored.rows);
        for (int column = 0; column < stored.blocks.length; column++) {
            StoredSymbols symbols = stored.symbols[column];
            stored.blocks[column].write(out.number(symbols == null ? 0 : symbols.id));
        }
    }

    /** Records what compaction has done to a table since its last record, so that positions mean the same in both. */
    void catchUp(Table table) {
        if (table.replacedSegments.isEmpty()) {
            return;
        }
        for (long number : table.replacedSegments) {
            step(Step.FORGET, table, number);
        }
        for (Segment segment : table.segments) {
            if (table.replacedSegments.contains(segment.number)) {
                insert(table, segment, 0, segment.mergedRows);
            }
        }
        noteCaughtUp(table);
    }

    void noteCaughtUp(Table table) {
        Set<Long> replaced = table.replacedSegments;
        undo.add(() -> table.replacedSegments = replaced);
        table.replacedSegments = Set.of();
    }

    /** Many rows of a closed segment are stored packed, once and for good; the others go into the record. */
    void insert(Table table, Segment segment, int from, int to) {
        StoredSegment stored = segment.stored;
        if ((stored == null || stored.rows < to) && !segment.isOpen() && to - from >= table.packer.fewestRows()) {
            stored = storeValues(segment);
            segment(table, segment, stored);
        }
        if (stored != null && stored.rows >= to) {
            step(Step.LIVE, table, segment.number)
                    .number(from)
                    .number(to - from)
                    .flag(false);
            return;
        }
        for (int start = from; start < to; start += ROWS_PER_INSERT) {
            int count = Math.min(ROWS_PER_INSERT, to - start);
            ByteWriter out =
                    step(Step.INSERT, table, segment.number).number(start).number(count);
            for (ColumnChunk chunk : segment.chunksThrough(to - 1)) {
                format.writeValues(chunk.read(start, count, scratch), out);
            }
        }
    }

    /** Writes {@link Step#LIVE} or {@link Step#DELETE} for those of {@code count} rows whose bit is set. */
    void mark(int tag, Table table, Segment segment, int from, int count, long[] bits) {
        boolean some = Bits.count(bits, count) < count;
        ByteWriter out =
                step(tag, table, segment.number).number(from).number(count).flag(some);
        if (some) {
            out.words(bits, Bits.words(count));
        }
    }

    private StoredSymbols storeSymbols(Dictionary dictionary) {
        StoredSymbols known = journal.dictionaries.get(dictionary);
        StoredSymbols symbols =
                known == null ? new StoredSymbols(journal.newDictionaryId(), dictionary, List.of()) : known;
        if (known == null) {
            undo.add(() -> journal.dictionaries.remove(dictionary));
            journal.dictionaries.put(dictionary, symbols);
        }
        BytesVector latest = dictionary.latest();
        int count = symbols.count();
        if (count < latest.size()) {
            content.clear();
            format.writeValues(latest.slice(count, latest.size() - count), content);
            StoredSymbols.Piece piece = new StoredSymbols.Piece(store(content), latest.size() - count);
            undo.add(() -> symbols.pieces.remove(piece));
            symbols.pieces.add(piece);
            symbols(symbols, piece);
        }
        return symbols;
    }

    /** Leaves out the steps so far, and keeps their blocks. */
    void restart() {
        steps.clear();
        included.clear();
    }

    private ByteWriter step(int tag, Table table, long segment) {
        return step(tag).number(table.id).number(segment);
    }

    private ByteWriter step(int tag) {
        if (steps.size() > MOST_BUFFERED_BYTES) {
            moveStepsToBlock();
        }
        return steps.tag(tag);
    }

    private void moveStepsToBlock() {
        store(steps).write(included.tag(Step.INCLUDE));
        steps.clear();
    }
}
