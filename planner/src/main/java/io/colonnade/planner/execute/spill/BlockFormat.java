package io.colonnade.planner.execute.spill;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.stored.ValueFormat;
import io.colonnade.resource.Heap;
import io.colonnade.storage.encoding.ChunkFormat;
import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.ByteWriter;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** A batch as bytes. Only the statement that wrote them reads them, so they are laid out for speed alone. */
final class BlockFormat {
    private static final ChunkFormat OBJECTS = new ChunkFormat(new ValueFormat());
    private static final Kind[] KINDS = Kind.values();
    private static final int LARGEST_BLOCK = 1 << 30;
    private static final int COLUMN_HEADER_BYTES = 2 + 2 * Long.BYTES;

    private BlockFormat() {}

    static ByteBuffer write(Batch batch, int columnCount) {
        int rows = batch.size();
        Vector[] columns = new Vector[columnCount];
        long length = 0;
        for (int i = 0; i < columnCount; i++) {
            Vector values = batch.column(i);
            columns[i] = values.kind() == Kind.OBJECT ? asOneString(values) : values;
            length += COLUMN_HEADER_BYTES + (long) Long.BYTES * Bits.words(rows) + lengthOf(columns[i]);
        }
        if (length > LARGEST_BLOCK) {
            throw new SqlError(SqlState.PROGRAM_LIMIT_EXCEEDED, "a batch of rows exceeds 1 GB");
        }
        Heap.requireArray(length);
        ByteBuffer out = ByteBuffer.allocate((int) length).order(ByteOrder.nativeOrder());
        Scratch scratch = new Scratch();
        for (int i = 0; i < columnCount; i++) {
            Vector values = columns[i];
            long[] validity = values.validity();
            out.put((byte) batch.column(i).kind().ordinal()).put((byte) (validity == null ? 0 : 1));
            if (validity != null) {
                putLongs(validity, Bits.words(rows), out);
            }
            if (values.kind() == Kind.LONG) {
                LongVector longs = values.asLongs(scratch);
                putLongs(longs.values(), rows, out.putLong(longs.low()).putLong(longs.high()));
            } else {
                putStrings(values, out);
            }
        }
        return out.flip();
    }

    static Vector[] read(ByteBuffer in, int columnCount, int rows) {
        in.order(ByteOrder.nativeOrder());
        Vector[] columns = new Vector[columnCount];
        for (int i = 0; i < columnCount; i++) {
            Kind kind = KINDS[in.get()];
            long[] validity = in.get() == 0 ? null : getLongs(in, Bits.words(rows));
            if (kind == Kind.LONG) {
                long low = in.getLong();
                long high = in.getLong();
                columns[i] = new LongVector(getLongs(in, rows), rows, validity, low, high);
            } else {
                columns[i] = kind == Kind.BYTES
                        ? getStrings(in, rows, validity)
                        : OBJECTS.readValues(
                                new ByteReader(getStrings(in, 1, null).data()), rows);
            }
        }
        return columns;
    }

    /** About how many bytes {@link #write} gives a column. */
    static long lengthOf(Vector values) {
        if (values.kind() != Kind.BYTES) {
            return values.kind() == Kind.LONG ? (long) Long.BYTES * values.size() : values.footprint();
        }
        long length = Integer.BYTES * (values.size() + 1L);
        if (values instanceof BytesVector flat) {
            return length + flat.offsets()[flat.size()];
        }
        BytesVector entries = values.entries();
        for (int row = 0; row < values.size(); row++) {
            length += values.isNull(row) ? 0 : entries.length(values.entryOf(row));
        }
        return length;
    }

    private static Vector asOneString(Vector objects) {
        ByteWriter out = new ByteWriter();
        OBJECTS.writeValues(objects, out);
        return new BytesVector(out.toArray(), new int[] {0, out.size()}, 1, null);
    }

    private static void putLongs(long[] values, int count, ByteBuffer out) {
        out.asLongBuffer().put(values, 0, count);
        out.position(out.position() + Long.BYTES * count);
    }

    private static long[] getLongs(ByteBuffer in, int count) {
        long[] values = new long[count];
        in.asLongBuffer().get(values);
        in.position(in.position() + Long.BYTES * count);
        return values;
    }

    private static void putStrings(Vector values, ByteBuffer out) {
        int rows = values.size();
        BytesVector entries = values.entries();
        int[] offsets = entries.offsets();
        int start = out.position() + Integer.BYTES * (rows + 1);
        int[] ends = offsets;
        if (values == entries) {
            out.put(start, entries.data(), 0, offsets[rows]);
        } else {
            ends = new int[rows + 1];
            for (int row = 0; row < rows; row++) {
                ends[row + 1] = ends[row];
                if (!values.isNull(row)) {
                    int entry = values.entryOf(row);
                    System.arraycopy(
                            entries.data(),
                            offsets[entry],
                            out.array(),
                            out.arrayOffset() + start + ends[row],
                            entries.length(entry));
                    ends[row + 1] += entries.length(entry);
                }
            }
        }
        out.asIntBuffer().put(ends, 0, rows + 1);
        out.position(start + ends[rows]);
    }

    private static BytesVector getStrings(ByteBuffer in, int rows, long @Nullable [] validity) {
        int[] offsets = new int[rows + 1];
        in.asIntBuffer().get(offsets);
        byte[] data = new byte[offsets[rows]];
        in.position(in.position() + Integer.BYTES * offsets.length).get(data);
        return new BytesVector(data, offsets, rows, validity);
    }
}
