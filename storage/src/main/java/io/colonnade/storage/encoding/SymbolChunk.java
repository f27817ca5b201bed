package io.colonnade.storage.encoding;

import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.ByteWriter;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.DictionaryVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongTest;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Byte strings as packed codes into their column's symbol table. */
final class SymbolChunk extends ColumnChunk {
    private static final LinearChunk.Line CODES_AS_THEY_ARE = new LinearChunk.Line(0, 0, 1, 0);

    private final Dictionary symbols;
    private final PackedCodes codes;

    SymbolChunk(Dictionary symbols, PackedCodes codes, int rowCount, long @Nullable [] validity) {
        super(rowCount, validity);
        this.symbols = symbols;
        this.codes = codes;
    }

    static SymbolChunk read(ByteReader in, int rowCount, long @Nullable [] validity, Dictionary symbols) {
        return new SymbolChunk(
                symbols, PackedCodes.read(in, rowCount).below(symbols.latest().size(), rowCount), rowCount, validity);
    }

    void write(ByteWriter out) {
        codes.write(out);
    }

    Dictionary dictionary() {
        return symbols;
    }

    @Override
    public Kind kind() {
        return Kind.BYTES;
    }

    @Override
    Vector readRange(int from, int count, Scratch scratch) {
        int[] out = scratch.ints(count);
        codes.unpack(from, count, out);
        return new DictionaryVector(symbols.latest(), true, out, count, Bits.range(validity, from, count, scratch));
    }

    @Override
    Vector readRows(int[] rows, int count, Scratch scratch) {
        int[] out = scratch.ints(count);
        codes.gather(rows, count, out);
        return new DictionaryVector(symbols.latest(), true, out, count, Bits.gather(validity, rows, count, scratch));
    }

    @Override
    public @Nullable Object get(int row) {
        return isNull(row) ? null : symbols.latest().get((int) codes.get(row));
    }

    @Override
    public BytesVector symbols() {
        return symbols.latest();
    }

    @Override
    int selectIgnoringNulls(LongTest test, int from, int count, int[] rows, Scratch scratch) {
        return codes.select(test, CODES_AS_THEY_ARE, 0, (1L << codes.width()) - 1, false, from, count, rows, scratch);
    }

    @Override
    boolean isPackedLike(ColumnChunk other) {
        return other instanceof SymbolChunk coded && coded.symbols == symbols;
    }

    @Override
    ColumnChunk joined(List<Excerpt> parts, int count, long @Nullable [] present) {
        long[] all = Excerpt.longs(
                parts,
                count,
                (part, out) -> ((SymbolChunk) part.chunk()).codes.gather(part.rows(), part.rows().length, 0, 1, out));
        return new SymbolChunk(symbols, new PackedCodes(all), count, present);
    }

    @Override
    public String encoding() {
        return "symbols";
    }

    @Override
    public int bitsPerRow() {
        return codes.width();
    }

    @Override
    public long footprint() {
        return codes.footprint() + validityFootprint();
    }
}
