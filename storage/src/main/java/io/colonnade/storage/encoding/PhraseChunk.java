package io.colonnade.storage.encoding;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.ByteWriter;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesBuilder;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.PrefixRange;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Near-unique text, compressed with a {@link Phrasebook}. Only the rows that are read are expanded. */
final class PhraseChunk extends ColumnChunk {

    private static final int BLOCK_SHIFT = 4;

    private final Phrasebook book;
    private final byte[] codes;
    // A row's codes start at its block's start plus its own distance from that; one more entry marks the end.
    private final int[] blockStarts;
    private final PackedCodes distances;
    private final PackedCodes lengths;
    // Each row's first code, for the batches of rows that have been searched by prefix.
    private final AtomicReferenceArray<byte @Nullable []> firstCodes =
            new AtomicReferenceArray<>(rowCount / Batch.CAPACITY + 1);

    /** @param compressed the text's codes, row for row */
    PhraseChunk(BytesVector text, Phrasebook book, BytesVector compressed) {
        this(book, compressed.data(), compressed.offsets(), lengthsOf(text), text.validity());
    }

    private PhraseChunk(Phrasebook book, byte[] codes, int[] starts, long[] textLengths, long @Nullable [] validity) {
        super(textLengths.length, validity);
        this.book = book;
        this.codes = codes;
        blockStarts = new int[(rowCount >> BLOCK_SHIFT) + 1];
        distances = new PackedCodes(findDistances(starts));
        lengths = new PackedCodes(textLengths);
    }

    PhraseChunk(ByteReader in, int rowCount, long @Nullable [] validity) {
        super(rowCount, validity);
        book = new Phrasebook();
        System.arraycopy(in.words(Phrasebook.ESCAPE), 0, book.phrases, 0, Phrasebook.ESCAPE);
        for (int code = 0; code < Phrasebook.ESCAPE; code++) {
            book.lengths[code] = (byte) in.upTo(Long.BYTES);
        }
        codes = in.bytes();
        blockStarts = new int[(rowCount >> BLOCK_SHIFT) + 1];
        for (int block = 0; block < blockStarts.length; block++) {
            blockStarts[block] = in.upTo(codes.length);
        }
        distances = PackedCodes.read(in, rowCount + 1).below(codes.length + 1, rowCount + 1);
        lengths = PackedCodes.read(in, rowCount)
                .below((int) Math.min(Integer.MAX_VALUE, 8L * codes.length + 1), rowCount);
    }

    void write(ByteWriter out) {
        out.words(book.phrases, Phrasebook.ESCAPE);
        for (int code = 0; code < Phrasebook.ESCAPE; code++) {
            out.number(book.lengths[code]);
        }
        out.bytes(codes);
        for (int start : blockStarts) {
            out.number(start);
        }
        distances.write(out);
        lengths.write(out);
    }

    /** Fills in the blocks' starts too. */
    private long[] findDistances(int[] starts) {
        long[] out = new long[rowCount + 1];
        for (int row = 0; row <= rowCount; row++) {
            int blockStart = starts[row >> BLOCK_SHIFT << BLOCK_SHIFT];
            blockStarts[row >> BLOCK_SHIFT] = blockStart;
            out[row] = (long) starts[row] - blockStart;
        }
        return out;
    }

    private static long[] lengthsOf(BytesVector text) {
        long[] out = new long[text.size()];
        for (int row = 0; row < out.length; row++) {
            out[row] = text.length(row);
        }
        return out;
    }

    @Override
    public Kind kind() {
        return Kind.BYTES;
    }

    @Override
    Vector readRange(int from, int count, Scratch scratch) {
        int[] offsets = scratch.ints(count + 1);
        lengths.unpack(from, count, offsets);
        byte[] text = roomFor(offsets, count, scratch);
        book.expand(codes, start(from), start(from + count), text, 0);
        return new BytesVector(text, offsets, count, Bits.range(validity, from, count, scratch));
    }

    @Override
    Vector readRows(int[] rows, int count, Scratch scratch) {
        int[] offsets = scratch.ints(count + 1);
        lengths.gather(rows, count, offsets);
        byte[] text = roomFor(offsets, count, scratch);
        for (int i = 0, last; i < count; i = last + 1) {
            // Neighbours are expanded in one go.
            last = i;
            while (last + 1 < count && rows[last + 1] == rows[last] + 1) {
                last++;
            }
            book.expand(codes, start(rows[i]), start(rows[last] + 1), text, offsets[i]);
        }
        return new BytesVector(text, offsets, count, Bits.gather(validity, rows, count, scratch));
    }

    @Override
    public @Nullable Object get(int row) {
        if (isNull(row)) {
            return null;
        }
        byte[] text = new byte[(int) lengths.get(row) + Long.BYTES];
        return Arrays.copyOf(text, book.expand(codes, start(row), start(row + 1), text, 0));
    }

    /** Judges each row by its first phrase. An empty row, which has none, always passes. */
    @Override
    public int selectByPrefix(PrefixRange range, int from, int count, int[] rows, Scratch scratch) {
        if (from % Batch.CAPACITY != 0 || count < Phrasebook.ESCAPE || count > Batch.CAPACITY) {
            return UNTESTED;
        }
        // The escape has no bytes, so it is admitted too.
        byte[] admitted = range.admitted(book.phrases, book.lengths);
        byte[] first = firstCodes(from, scratch);
        int found = 0;
        for (int i = 0; i < count; i++) {
            rows[found] = i;
            found += admitted[first[i] & 0xFF];
        }
        return found;
    }

    private byte[] firstCodes(int from, Scratch scratch) {
        byte[] first = firstCodes.get(from / Batch.CAPACITY);
        if (first == null) {
            first = new byte[Math.min(Batch.CAPACITY, rowCount - from)];
            int[] inBlock = scratch.ints(first.length + 1);
            distances.unpack(from, first.length + 1, inBlock);
            for (int i = 0, start = start(from), end; i < first.length; i++, start = end) {
                end = blockStarts[(from + i + 1) >> BLOCK_SHIFT] + inBlock[i + 1];
                first[i] = start < end ? codes[start] : (byte) Phrasebook.ESCAPE;
            }
            firstCodes.set(from / Batch.CAPACITY, first);
        }
        return first;
    }

    /** Turns lengths into offsets, in place, and returns a buffer for that much text. */
    private static byte[] roomFor(int[] lengthsThenOffsets, int count, Scratch scratch) {
        long total = 0;
        for (int i = 0; i < count; i++) {
            int length = lengthsThenOffsets[i];
            lengthsThenOffsets[i] = (int) total;
            total += length;
        }
        if (total > 1 << 30) {
            throw new SqlError(SqlState.PROGRAM_LIMIT_EXCEEDED, "a batch of text values exceeds 1 GB");
        }
        lengthsThenOffsets[count] = (int) total;
        return scratch.bytes((int) total + Long.BYTES);
    }

    @Override
    boolean isPackedLike(ColumnChunk other) {
        return other instanceof PhraseChunk compressed && compressed.book.isSameAs(book);
    }

    @Override
    ColumnChunk joined(List<Excerpt> parts, int count, long @Nullable [] present) {
        BytesBuilder all = new BytesBuilder(count);
        for (Excerpt part : parts) {
            ((PhraseChunk) part.chunk()).appendCodes(part.rows(), all);
        }
        BytesVector joined = all.finish();
        long[] textLengths = Excerpt.longs(
                parts,
                count,
                (part, out) -> ((PhraseChunk) part.chunk()).lengths.gather(part.rows(), part.rows().length, 0, 1, out));
        return new PhraseChunk(book, joined.data(), joined.offsets(), textLengths, present);
    }

    private void appendCodes(int[] rows, BytesBuilder target) {
        for (int row : rows) {
            target.appendBytes(codes, start(row), start(row + 1));
        }
    }

    private int start(int row) {
        return blockStarts[row >> BLOCK_SHIFT] + (int) distances.get(row);
    }

    @Override
    public String encoding() {
        return "phrases";
    }

    @Override
    public int bitsPerRow() {
        return (int) (Byte.SIZE * (footprint() - validityFootprint()) / rowCount);
    }

    @Override
    public long footprint() {
        return codes.length
                + 4L * blockStarts.length
                + distances.footprint()
                + lengths.footprint()
                + book.footprint()
                + validityFootprint();
    }
}
