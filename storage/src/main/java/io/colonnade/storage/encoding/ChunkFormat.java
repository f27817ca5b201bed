package io.colonnade.storage.encoding;

import static java.util.Objects.requireNonNull;

import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.ByteWriter;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongBuilder;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a file holds chunks and plain values. Released files depend on every byte of it: a new or changed encoding takes
 * a new tag, and the old tag stays readable.
 */
public final class ChunkFormat {
    private static final int PLAIN = 1;
    private static final int LINEAR = 2;
    private static final int VALUE_LIST = 3;
    private static final int SYMBOLS = 4;
    private static final int PHRASES = 5;
    private static final List<Kind> KINDS = List.of(Kind.LONG, Kind.BYTES, Kind.OBJECT);

    private final ObjectFormat objects;

    public ChunkFormat(ObjectFormat objects) {
        this.objects = objects;
    }

    public static void writeKind(Kind kind, ByteWriter out) {
        out.number(KINDS.indexOf(kind));
    }

    public static Kind readKind(ByteReader in) {
        return KINDS.get(in.upTo(KINDS.size() - 1));
    }

    /** The dictionary that must be stored beside a chunk. */
    public static @Nullable Dictionary dictionaryOf(ColumnChunk chunk) {
        return chunk instanceof SymbolChunk coded ? coded.dictionary() : null;
    }

    public void write(ColumnChunk chunk, ByteWriter out) {
        if (chunk instanceof LinearChunk linear) {
            linear.write(begin(LINEAR, chunk, out));
        } else if (chunk instanceof ValueListChunk listed) {
            listed.write(begin(VALUE_LIST, chunk, out));
        } else if (chunk instanceof SymbolChunk coded) {
            coded.write(begin(SYMBOLS, chunk, out));
        } else if (chunk instanceof PhraseChunk phrased) {
            phrased.write(begin(PHRASES, chunk, out));
        } else {
            writeValues(chunk.read(0, chunk.rowCount(), new Scratch()), out.tag(PLAIN));
        }
    }

    public ColumnChunk read(ByteReader in, int rows, @Nullable Dictionary dictionary) {
        int tag = in.tag();
        if (tag == PLAIN) {
            return new PlainChunk(readValues(in, rows));
        }
        long[] validity = readValidity(in, rows);
        return switch (tag) {
            case LINEAR -> new LinearChunk(in, rows, validity);
            case VALUE_LIST -> new ValueListChunk(in, rows, validity);
            case SYMBOLS -> SymbolChunk.read(in, rows, validity, requireNonNull(dictionary));
            case PHRASES -> new PhraseChunk(in, rows, validity);
            default -> throw new ByteReader.Malformed("a column has the unknown encoding " + tag);
        };
    }

    /** Writes the values of a vector of any shape, but not their count. */
    public void writeValues(Vector values, ByteWriter out) {
        Kind kind = values.kind();
        writeKind(kind, out);
        writeValidity(values.validity(), values.size(), out);
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                continue;
            }
            switch (kind) {
                case LONG -> out.number(values.getLong(row));
                case BYTES -> {
                    BytesVector entries = values.entries();
                    int entry = values.entryOf(row);
                    out.number(entries.length(entry))
                            .raw(entries.data(), entries.offsets()[entry], entries.length(entry));
                }
                case OBJECT -> objects.write(requireNonNull(values.get(row)), out);
            }
        }
    }

    public Vector readValues(ByteReader in, int rows) {
        Kind kind = readKind(in);
        long[] validity = readValidity(in, rows);
        VectorBuilder values = VectorBuilder.of(kind, Math.min(rows, 1 << 16));
        for (int row = 0; row < rows; row++) {
            if (!Bits.isValid(validity, row)) {
                values.appendNull();
            } else if (values instanceof LongBuilder longs) {
                longs.appendLong(in.number());
            } else {
                values.append(kind == Kind.BYTES ? in.bytes() : objects.read(in));
            }
        }
        return kind == Kind.BYTES ? values.finish() : values.view();
    }

    private static ByteWriter begin(int tag, ColumnChunk chunk, ByteWriter out) {
        writeValidity(chunk.validity(), chunk.rowCount(), out.tag(tag));
        return out;
    }

    private static void writeValidity(long @Nullable [] validity, int rows, ByteWriter out) {
        if (validity == null || Bits.count(validity, rows) == rows) {
            out.flag(false);
        } else {
            out.flag(true).words(validity, Bits.words(rows));
        }
    }

    private static long @Nullable [] readValidity(ByteReader in, int rows) {
        return in.flag() ? in.words(Bits.words(rows)) : null;
    }
}
