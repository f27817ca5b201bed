package io.colonnade.storage.table;

import static java.util.Objects.requireNonNull;

import io.colonnade.storage.encoding.ChunkFormat;
import io.colonnade.storage.encoding.ColumnEncoder;
import io.colonnade.storage.file.Block;
import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.DatabaseFile;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Follows the {@link Step}s of a file's root and log, and fills a new store with the outcome. */
final class Recovery {
    private static final int MOST_SEGMENT_ROWS = 1 << Segment.ROW_BITS;
    private static final long MOST_SEGMENTS = 1L << (Long.SIZE - 2 - Segment.ROW_BITS);

    private final Journal journal;
    private final Store store;
    private final DatabaseFile file;
    private final Map<Integer, TableImage> tables = new HashMap<>();
    private final Map<Integer, List<StoredSymbols.Piece>> pieces = new HashMap<>();
    private final Map<Integer, StoredSymbols> symbols = new HashMap<>();
    private final List<Block> blocks = new ArrayList<>();

    private record TableImage(Table table, TreeMap<Long, SegmentImage> segments) {}

    private static final class SegmentImage {
        // Commits come in any order, and rows that were rolled back leave gaps.
        final TreeMap<Integer, Vector[]> inserts = new TreeMap<>();
        final BitSet live = new BitSet();

        @Nullable
        StoredSegment stored;
    }

    Recovery(Journal journal) {
        this.journal = journal;
        store = journal.store;
        file = journal.file;
    }

    void run() {
        for (ByteReader record : file.records()) {
            follow(record, true);
        }
        for (TableImage image : tables.values()) {
            image.segments.forEach((number, segment) -> restore(image.table, number, segment));
            store.tables.put(image.table.id, image.table);
        }
        for (StoredSymbols stored : symbols.values()) {
            stored.pieces.addAll(requireNonNull(pieces.get(stored.id)));
            journal.dictionaries.put(stored.dictionary, stored);
        }
        file.retain(blocks);
    }

    private ByteReader follow(ByteReader in, boolean mayInclude) {
        while (in.hasMore()) {
            int tag = in.tag();
            switch (tag) {
                case Step.INCLUDE -> {
                    ByteReader.require(mayInclude, "an included record includes another");
                    file.read(block(in), included -> follow(included, false));
                }
                case Step.DEFINE -> journal.definitions.put(in.text(), in.bytes());
                case Step.UNDEFINE -> journal.definitions.remove(in.text());
                case Step.NEXT_ID -> store.nextId = in.integer();
                case Step.COUNTER -> readCounter(in);
                case Step.TABLE -> readTable(in);
                case Step.DROP -> drop(in.integer());
                case Step.SYMBOLS -> readSymbols(in);
                case Step.STATISTICS -> readStatistics(table(in).table, in);
                case Step.FORGET -> table(in).segments.remove(in.number());
                case Step.SEGMENT, Step.INSERT, Step.LIVE, Step.DELETE -> changeSegment(tag, table(in), in);
                default -> throw new ByteReader.Malformed("a record has the unknown step " + tag);
            }
        }
        return in;
    }

    private void readCounter(ByteReader in) {
        int id = in.integer();
        Counter counter = new Counter(in.number(), in.flag(), true);
        counter.committed = true;
        store.counters.put(id, counter);
    }

    private void readTable(ByteReader in) {
        int id = in.integer();
        int segmentRows = in.upTo(MOST_SEGMENT_ROWS);
        ByteReader.require(segmentRows > 0, "a table's segments hold no rows");
        Kind[] kinds = new Kind[in.count()];
        Arrays.setAll(kinds, column -> ChunkFormat.readKind(in));
        Table table = new Table(id, store.coordinator(), kinds, segmentRows, null);
        table.committed = true;
        table.durable = true;
        tables.put(id, new TableImage(table, new TreeMap<>()));
    }

    private void drop(int id) {
        tables.remove(id);
        store.counters.remove(id);
    }

    private void readSymbols(ByteReader in) {
        int id = in.integer();
        int count = in.upTo(Integer.MAX_VALUE);
        if (!pieces.containsKey(id)) {
            List<StoredSymbols.Piece> toCome = new ArrayList<>();
            pieces.put(id, toCome);
            symbols.put(id, StoredSymbols.unread(id, toCome, file, journal.format));
            journal.lastDictionaryId = Math.max(journal.lastDictionaryId, id);
        }
        requireNonNull(pieces.get(id)).add(new StoredSymbols.Piece(block(in), count));
    }

    private void readStatistics(Table table, ByteReader in) {
        long rowsEncoded = in.number();
        ColumnEncoder[] encoders = new ColumnEncoder[table.kinds.length];
        for (int column = 0; column < encoders.length; column++) {
            StoredSymbols stored = symbols.get(in.integer());
            encoders[column] = ColumnEncoder.read(in, stored == null ? null : stored.dictionary);
        }
        table.packer.resume(encoders, rowsEncoded);
    }

    private void changeSegment(int tag, TableImage image, ByteReader in) {
        long number = in.number();
        ByteReader.require(number >= 0 && number < MOST_SEGMENTS, "a segment's number is out of range");
        SegmentImage segment = image.segments.computeIfAbsent(number, absent -> new SegmentImage());
        Table table = image.table;
        if (tag == Step.SEGMENT) {
            segment.stored = readSegment(table, in);
            return;
        }
        int from = in.upTo(table.segmentRows);
        int count = in.upTo(table.segmentRows - from);
        if (tag == Step.INSERT) {
            Vector[] columns = new Vector[table.kinds.length];
            for (int column = 0; column < columns.length; column++) {
                columns[column] = journal.format.readValues(in, count);
                UnreadColumns.requireKind(columns[column].kind(), table.kinds[column]);
            }
            segment.inserts.put(from, columns);
            segment.live.set(from, from + count);
        } else if (in.flag()) {
            long[] bits = in.words(Bits.words(count));
            for (int i = 0; i < count; i++) {
                if (Bits.get(bits, i)) {
                    segment.live.set(from + i, tag == Step.LIVE);
                }
            }
        } else {
            segment.live.set(from, from + count, tag == Step.LIVE);
        }
    }

    private StoredSegment readSegment(Table table, ByteReader in) {
        int rows = in.upTo(table.segmentRows);
        Block[] columns = new Block[table.kinds.length];
        @Nullable StoredSymbols[] dictionaries = new StoredSymbols[columns.length];
        for (int column = 0; column < columns.length; column++) {
            dictionaries[column] = symbols.get(in.integer());
            columns[column] = block(in);
        }
        return new StoredSegment(rows, columns, dictionaries);
    }

    private void restore(Table table, long number, SegmentImage image) {
        if (image.live.isEmpty()) {
            return;
        }
        StoredSegment stored = image.stored;
        UnreadColumns columns = stored == null ? null : new UnreadColumns(stored, table.kinds, file, journal.format);
        Segment segment;
        if (columns != null && image.live.length() <= columns.stored.rows) {
            segment = new Segment(number, columns);
            journal.unread.add(new WeakReference<>(columns));
        } else {
            segment = assemble(table, number, image, columns);
        }
        for (int row = image.live.nextClearBit(0); row < segment.rowCount; row = image.live.nextClearBit(row + 1)) {
            segment.markDead(row >>> 6, 1L << row);
        }
        table.adopt(segment);
    }

    /** The stored rows, followed by those of the log. */
    private static Segment assemble(Table table, long number, SegmentImage image, @Nullable UnreadColumns stored) {
        int rows = image.live.length();
        VectorBuilder[] builders = table.newBuilders(rows);
        Scratch scratch = new Scratch();
        for (int column = 0; column < builders.length; column++) {
            VectorBuilder values = builders[column];
            if (stored != null) {
                values.appendAll(stored.column(column).read(0, stored.stored.rows, scratch));
            }
            for (Map.Entry<Integer, Vector[]> insert :
                    image.inserts.headMap(rows).entrySet()) {
                int first = insert.getKey();
                Vector inserted = insert.getValue()[column];
                while (values.size() < first) {
                    ByteReader.require(!image.live.get(values.size()), "a row has no values");
                    values.appendNull();
                }
                for (int row = values.size(); row < Math.min(rows, first + inserted.size()); row++) {
                    values.append(inserted, row - first);
                }
            }
            ByteReader.require(values.size() == rows, "a row has no values");
        }
        Segment segment = new Segment(number, builders, rows);
        segment.close();
        if (rows >= Packer.FEWEST_ROWS) {
            segment.replaceChunks(table.packer.pack(segment.chunks().clone(), rows));
        }
        return segment;
    }

    private TableImage table(ByteReader in) {
        TableImage table = tables.get(in.integer());
        if (table == null) {
            throw new ByteReader.Malformed("a record names a table that does not exist");
        }
        return table;
    }

    private Block block(ByteReader in) {
        Block block = file.checked(Block.read(in));
        blocks.add(block);
        return block;
    }
}
