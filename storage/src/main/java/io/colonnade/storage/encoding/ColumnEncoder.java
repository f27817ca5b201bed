package io.colonnade.storage.encoding;

import static java.util.Objects.requireNonNull;

import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.ByteWriter;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesBuilder;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.DictionaryVector;
import io.colonnade.storage.vector.Hashing;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.ObjectBuilder;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Chooses the form of each of one column's segments, and keeps what they share: the symbols and the distinct count. */
public final class ColumnEncoder {
    private static final int ALWAYS_CODED_SYMBOLS = 64;

    private final ColumnSymbols symbols;
    private final TextCompressor compressor = new TextCompressor();
    private @Nullable DistinctSketch sketch;
    private long valuesSealed;
    private volatile long distinctEstimate;

    public ColumnEncoder() {
        this(new ColumnSymbols(null, true));
    }

    private ColumnEncoder(ColumnSymbols symbols) {
        this.symbols = symbols;
    }

    /** Goes on from where a {@link #write written} encoder stood. */
    public static ColumnEncoder read(ByteReader in, @Nullable Dictionary dictionary) {
        ColumnEncoder encoder = new ColumnEncoder(new ColumnSymbols(dictionary, true));
        encoder.valuesSealed = in.number();
        encoder.distinctEstimate = in.number();
        encoder.sketch = in.flag() ? new DistinctSketch(in) : null;

        return encoder;
    }

    /** Writes all but the {@link #dictionary}. */
    public synchronized void write(ByteWriter out) {
        out.number(valuesSealed).number(distinctEstimate).flag(sketch != null);
        if (sketch != null) {
            sketch.write(out);
        }
    }

    public @Nullable Dictionary dictionary() {
        return symbols.dictionary();
    }

    /** The smallest form of {@code values}, a flat vector of at most a million rows that may be borrowed. */
    public ColumnChunk seal(Vector values) {
        return seal(values, true);
    }

    /** @param compressText false to leave near-unique text as it is, and so quicker to read row by row */
    public synchronized ColumnChunk seal(Vector values, boolean compressText) {
        DistinctSketch distinct = sketch == null ? new DistinctSketch() : new DistinctSketch(sketch);
        // Forks share a sketch, so it is replaced and never changed.
        sketch = distinct;
        long[] validity = values.validity();
        int present = validity == null ? values.size() : Bits.count(validity, values.size());
        validity = validity == null || present == values.size()
                ? null
                : Arrays.copyOf(validity, Bits.words(values.size()));
        valuesSealed += present;
        return switch (values.kind()) {
            case LONG ->
                sealLongs(
                        new LongVector(values.asLongs(new Scratch()).values(), values.size(), validity).measured(),
                        distinct);
            case BYTES -> sealBytes(values, validity, distinct, compressText);
            case OBJECT -> sealObjects(values, distinct);
        };
    }

    /** An encoder that starts where this one stands, and goes its own way. */
    public synchronized ColumnEncoder fork() {
        ColumnEncoder fork = new ColumnEncoder(new ColumnSymbols(symbols.dictionary(), false));
        fork.sketch = sketch;
        fork.valuesSealed = valuesSealed;
        fork.distinctEstimate = distinctEstimate;

        return fork;
    }

    public long distinctEstimate() {
        return distinctEstimate;
    }

    public int symbolCount() {
        return symbols.count();
    }

    public long symbolFootprint() {
        return symbols.footprint();
    }

    private ColumnChunk sealLongs(LongVector values, DistinctSketch distinct) {
        int fewestDistinct = distinct.addAll(values);
        distinctEstimate = Math.min(distinct.estimate(), valuesSealed);
        return NumberChunk.smallest(values, fewestDistinct);
    }

    private ColumnChunk sealBytes(
            Vector values, long @Nullable [] validity, DistinctSketch distinct, boolean compressText) {
        // The work is done once for each entry: a coded vector's are distinct, and a flat one has an entry for each
        // row.
        boolean coded = values instanceof DictionaryVector;
        BytesVector entries = coded ? flat(values.entries(), null) : flat(values, validity);
        // If no entry is new, there is nothing to count or to decide.
        long[] codes = symbols.knownCodes(entries);
        if (codes == null) {
            long[] hashes = count(entries, distinct);
            boolean repetitive = distinctEstimate <= Math.max(ALWAYS_CODED_SYMBOLS, valuesSealed / 2);
            if (!repetitive || !symbols.hasRoomFor(entries)) {
                BytesVector text = flat(values, validity);
                ColumnChunk compressed = compressText ? compressor.compress(text) : null;
                return compressed != null
                        ? compressed
                        : copied(text, new BytesBuilder(text.size(), text.offsets()[text.size()]));
            }
            codes = symbols.intern(entries, hashes);
        }
        int rows = values.size();
        if (validity != null && Bits.count(validity, rows) == 0) {
            return new PlainChunk(new ConstantVector(Kind.BYTES, null, rows));
        }
        int width = PackedCodes.widthOfAll(codes);
        if (coded) {
            codes = new LongVector(codes, codes.length, null)
                    .gather(values.entryNumbers(new Scratch()), rows, new Scratch())
                    .values();
        }
        return new SymbolChunk(
                requireNonNull(symbols.dictionary()), new PackedCodes(codes, rows, width), rows, validity);
    }

    private static BytesVector flat(Vector values, long @Nullable [] validity) {
        BytesVector text = values.entries();
        if (text != values) {
            BytesBuilder spelled = new BytesBuilder(values.size());
            spelled.appendAll(values);
            text = spelled.view();
        }
        return new BytesVector(text.data(), text.offsets(), text.size(), validity);
    }

    /** Adds the entries to the distinct count, and returns their hashes. */
    private long[] count(BytesVector entries, DistinctSketch distinct) {
        long[] hashes = new long[entries.size()];
        for (int entry = 0; entry < hashes.length; entry++) {
            if (!entries.isNull(entry)) {
                hashes[entry] = Hashing.of(entries.data(), entries.offsets()[entry], entries.offsets()[entry + 1]);
                distinct.add(hashes[entry]);
            }
        }
        distinctEstimate = Math.min(distinct.estimate(), valuesSealed);
        return hashes;
    }

    private ColumnChunk sealObjects(Vector values, DistinctSketch distinct) {
        for (int row = 0; row < values.size(); row++) {
            Object value = values.get(row);
            if (value != null) {
                distinct.add(Hashing.of(value.hashCode()));
            }
        }
        distinctEstimate = Math.min(distinct.estimate(), valuesSealed);
        return copied(values, new ObjectBuilder(values.size()));
    }

    private static ColumnChunk copied(Vector values, VectorBuilder copy) {
        copy.appendAll(values);
        return new PlainChunk(copy.view());
    }
}
