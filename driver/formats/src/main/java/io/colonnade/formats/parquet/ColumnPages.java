package io.colonnade.formats.parquet;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.formats.values.Conversion;
import io.colonnade.formats.values.FileWindow;
import io.colonnade.formats.values.RawValues;
import io.colonnade.planner.files.DataFile;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Reads one primitive column, a page at a time. An entry is a value, or a NULL or empty list at some level above it. */
final class ColumnPages {
    /** The levels of the entries that were last read. Those of a flat column are not kept. */
    final int[] definitions = new int[Batch.CAPACITY];

    final int[] repetitions = new int[Batch.CAPACITY];

    private final DataFile file;
    private final SchemaNode leaf;
    private final String column;
    private final boolean nested;
    private final Conversion conversion;
    private final PageCodec codec = new PageCodec();
    private final Scratch rawScratch = new Scratch();
    private final Scratch scratch = new Scratch();
    private final int[] codes = new int[Batch.CAPACITY];
    private final long[] validity = new long[Bits.words(Batch.CAPACITY)];
    private CompressionCodec compression = CompressionCodec.UNCOMPRESSED;
    private FileWindow pages;
    private long position;
    /** How many of the chunk's entries have been read or passed over. */
    private long done;

    private long leftInChunk;
    private int leftInPage;
    private @Nullable Vector dictionary;
    private @Nullable Runs definitionRuns;
    private @Nullable Runs repetitionRuns;
    /** A page has one of these two, unless it has no values. */
    private @Nullable Runs codeRuns;

    private @Nullable PageValues values;

    ColumnPages(DataFile file, SchemaNode leaf, SchemaNode top) {
        this.file = file;
        this.leaf = leaf;
        column = top.element.name;
        nested = !top.isFlat();
        conversion = requireNonNull(leaf.conversion);
        pages = new FileWindow(file, 0, 0);
    }

    void seek(ColumnMetaData chunk) {
        long start = chunk.dictionary_page_offset > 0
                        && (chunk.dictionary_page_offset < chunk.data_page_offset || chunk.data_page_offset == 0)
                ? chunk.dictionary_page_offset
                : chunk.data_page_offset;
        // Old writers understate a chunk's size, so its entries are counted instead, and the size only guides reading.
        pages = new FileWindow(file, start, file.size() - start);
        pages.expect(chunk.total_compressed_size);
        compression = chunk.codec;
        position = 0;
        done = 0;
        leftInChunk = chunk.num_values;
        leftInPage = 0;
        dictionary = null;
    }

    /** How many rows from this one on are in one page, if a flat column has been read up to here; otherwise any number. */
    int availableAt(long row) {
        return row > 0 && row == done ? available() : Batch.CAPACITY;
    }

    /** Some rows of a flat column. Whole pages before them are passed over without being expanded. */
    Vector read(long first, int count) {
        while (done < first) {
            int available = available(first);
            if (done < first) {
                skip((int) Math.min(required(available), first - done));
            }
        }
        if (available() >= count) {
            return read(count);
        }
        VectorBuilder joined = VectorBuilder.of(conversion.type().kind(), count);
        while (joined.size() < count) {
            joined.appendAll(read(Math.min(required(available()), count - joined.size())));
        }
        return joined.view();
    }

    static int required(int available) {
        if (available == 0) {
            throw tooFewValues();
        }
        return available;
    }

    static NoSuchElementException tooFewValues() {
        return new NoSuchElementException("a column has fewer values than its row group");
    }

    /** How many entries {@link #read(int)} may be asked for; zero at the end of the chunk. */
    int available() {
        return available(0);
    }

    private int available(long firstWanted) {
        try {
            while (leftInPage == 0 && leftInChunk > 0) {
                readPage(firstWanted);
            }
        } catch (IOException e) {
            throw DataFile.damaged(file.name(), "in column \"" + column + "\", " + e.getMessage(), e);
        }
        return Math.min(leftInPage, Batch.CAPACITY);
    }

    /** The next entries, with NULL for those that have no value. */
    Vector read(int count) {
        leftInPage -= count;
        done += count;
        int present = readLevels(count);
        if (present == 0) {
            return new ConstantVector(conversion.type().kind(), null, count);
        } else if (codeRuns != null) {
            codeRuns.read(codes, present);
            return pick(requireNonNull(dictionary, "a dictionary page is missing"), true, present, count);
        }
        Vector dense = conversion.apply(
                requireNonNull(values, "a page lacks its values").read(present, rawScratch), column);
        if (present == count) {
            return dense;
        }
        Arrays.setAll(codes, entry -> entry);
        return pick(dense, false, present, count);
    }

    private void skip(int count) {
        leftInPage -= count;
        done += count;
        int present = readLevels(count);
        if (present > 0 && codeRuns != null) {
            codeRuns.skip(present);
        } else if (present > 0) {
            requireNonNull(values, "a page lacks its values").read(present, rawScratch);
        }
    }

    /** Moves each code to the place of its entry, and looks it up. */
    private Vector pick(Vector entries, boolean lasting, int present, int count) {
        for (int row = count - 1, next = present; row >= next; row--) {
            codes[row] = Bits.get(validity, row) ? codes[--next] : 0;
        }
        return RawValues.pick(entries, lasting, codes, count, present == count ? null : validity, scratch);
    }

    /** Returns how many entries have a value, and marks them in {@link #validity} unless all have. */
    private int readLevels(int count) {
        if (repetitionRuns != null) {
            repetitionRuns.read(repetitions, count);
        }
        if (definitionRuns == null || (!nested && definitionRuns.skipIfAll(leaf.definition, count))) {
            return count;
        }
        definitionRuns.read(definitions, count);
        Arrays.fill(validity, 0);
        for (int row = 0; row < count; row++) {
            validity[row >>> 6] |= (definitions[row] == leaf.definition ? 1L : 0L) << row;
        }
        return Bits.count(validity, count);
    }

    private void readPage(long firstWanted) throws IOException {
        PageHeader header = Util.readPageHeader(new HeaderBytes());
        int entries = header.data_page_header != null
                ? header.data_page_header.num_values
                : header.data_page_header_v2 != null ? header.data_page_header_v2.num_values : 0;
        leftInChunk -= Objects.checkIndex(entries, leftInChunk + 1);
        if (entries > 0 && done + entries <= firstWanted) {
            done += entries;
            position += header.compressed_page_size;
            return;
        }
        ByteBuffer stored = pages.slice(position, header.compressed_page_size).order(ByteOrder.LITTLE_ENDIAN);
        position += header.compressed_page_size;
        if (header.isSetCrc()) {
            CRC32 sum = new CRC32();
            sum.update(stored.duplicate());
            if ((int) sum.getValue() != header.crc) {
                throw new IOException("a page fails its checksum");
            }
        }
        if (header.dictionary_page_header != null) {
            ByteBuffer page = codec.expand(compression, stored, header.uncompressed_page_size);
            int size = Objects.checkIndex(header.dictionary_page_header.num_values, page.limit() * Byte.SIZE + 1);
            dictionary = conversion
                    .apply(PageValues.plain(leaf.element, page).read(size, new Scratch()), column)
                    .copy();
        } else if (header.data_page_header != null) {
            DataPageHeader data = header.data_page_header;
            ByteBuffer page = codec.expand(compression, stored, header.uncompressed_page_size);
            repetitionRuns = prefixedLevels(page, leaf.repetition, data.repetition_level_encoding);
            definitionRuns = prefixedLevels(page, leaf.definition, data.definition_level_encoding);
            startValues(page, data.encoding, entries);
        } else if (header.data_page_header_v2 != null) {
            DataPageHeaderV2 data = header.data_page_header_v2;
            repetitionRuns = levels(stored, data.repetition_levels_byte_length, leaf.repetition);
            definitionRuns = levels(stored, data.definition_levels_byte_length, leaf.definition);
            int size = header.uncompressed_page_size - stored.position();
            startValues(
                    codec.expand(data.is_compressed ? compression : CompressionCodec.UNCOMPRESSED, stored, size),
                    data.encoding,
                    entries);
        }
    }

    private void startValues(ByteBuffer page, Encoding encoding, int entries) throws IOException {
        leftInPage = entries;
        codeRuns = null;
        values = null;
        if (encoding == Encoding.PLAIN) {
            values = PageValues.plain(leaf.element, page);
        } else if (page.hasRemaining()
                && (encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY)) {
            codeRuns = new Runs(page, page.get());
        } else if (page.hasRemaining()) {
            values = PageValues.encoded(leaf.element, encoding, page, entries);
        }
    }

    private static @Nullable Runs prefixedLevels(ByteBuffer page, int highest, Encoding encoding) {
        if (highest > 0 && encoding != Encoding.RLE) {
            throw SqlError.unsupported("Parquet's " + encoding + " encoding of levels");
        }
        return highest == 0 ? null : levels(page, page.getInt(), highest);
    }

    private static @Nullable Runs levels(ByteBuffer page, int length, int highest) {
        ByteBuffer runs = page.slice(page.position(), length);
        page.position(page.position() + length);
        return highest == 0 ? null : new Runs(runs, Runs.widthOf(highest));
    }

    /** The bytes from the current position on; a header's length is known only once it is read. */
    private final class HeaderBytes extends InputStream {
        @Override
        public int read() {
            return pages.slice(position++, 1).get() & 0xFF;
        }

        @Override
        public int read(byte[] into, int from, int length) {
            pages.slice(position, length).get(into, from, length);
            position += length;
            return length;
        }
    }
}
