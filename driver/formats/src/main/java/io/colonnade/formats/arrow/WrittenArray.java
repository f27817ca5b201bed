package io.colonnade.formats.arrow;

import io.colonnade.formats.values.ExportedColumn;
import io.colonnade.formats.values.Times;
import io.colonnade.planner.types.time.Interval;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/** One column of a record batch in Arrow's layout: its nodes and buffers, and those of its elements. */
final class WrittenArray {
    record Node(int length, int nulls) {}

    final List<Node> nodes = new ArrayList<>();
    final List<ByteSink> buffers = new ArrayList<>();

    /** Adds values that the column has converted. */
    WrittenArray add(ExportedColumn column, Vector values) {
        int count = values.size();
        ByteSink data = start(values);
        switch (column.type.id()) {
            case BOOLEAN ->
                data.putBits(
                        IntStream.range(0, count)
                                .map(row -> values.isNull(row) ? 0 : (int) values.getLong(row))
                                .toArray(),
                        count,
                        1);
            case NUMERIC -> {
                data.reserve((long) count * column.wideDecimalBytes());
                for (int row = 0; row < count; row++) {
                    column.putWideDecimal(values, row, ByteOrder.LITTLE_ENDIAN, data);
                }
            }
            case INTERVAL ->
                IntStream.range(0, count)
                        .forEach(row -> putInterval(
                                column, values.get(row) instanceof Interval span ? span : Interval.ZERO, data));
            case UUID ->
                IntStream.range(0, count)
                        .forEach(row -> data.put(
                                values.get(row) instanceof byte[] bytes ? bytes : new byte[FieldTypes.UUID_BYTES]));
            case TEXT, JSON, BYTEA -> putByteStrings(values, data);
            case ARRAY -> {
                ExportedColumn.Elements elements = column.elements(values);
                data.putBits(elements.offsets(), count + 1, Integer.SIZE);
                add(column.element(), column.element().convert(List.of(elements.values())));
            }
            default -> column.putNumbers(zeroUnderNulls(values), count, WrittenSchema.widthOf(column.type), data);
        }
        return this;
    }

    WrittenArray addCodes(Vector values, int[] codes) {
        start(values).putBits(codes, codes.length, Integer.SIZE);
        return this;
    }

    /** Adds the node and its validity, and returns the buffer that follows. */
    private ByteSink start(Vector values) {
        long[] validity = values.validity();
        int nulls = validity == null ? 0 : values.size() - Bits.count(validity, values.size());
        nodes.add(new Node(values.size(), nulls));
        buffers.add(
                validity == null || nulls == 0
                        ? new ByteSink()
                        : new ByteSink().putAll(validity, Bits.words(values.size()), Long.BYTES));
        buffers.add(new ByteSink());
        return buffers.get(buffers.size() - 1);
    }

    // What lies under a NULL is undefined, and may be a value that the query has hidden.
    private static long[] zeroUnderNulls(Vector values) {
        long[] validity = values.validity();
        long[] longs = values.asLongs(new Scratch()).values();
        return validity == null
                ? longs
                : IntStream.range(0, values.size())
                        .mapToLong(row -> longs[row] & -Bits.bit(validity, row))
                        .toArray();
    }

    private void putByteStrings(Vector values, ByteSink ends) {
        BytesVector entries = values.entries();
        ByteSink bytes = new ByteSink();
        buffers.add(bytes);
        if (entries == values && values.validity() == null) {
            ends.putBits(entries.offsets(), values.size() + 1, Integer.SIZE);
            bytes.put(entries.data(), 0, entries.offsets()[values.size()]);
            return;
        }
        ends.reserve((values.size() + 1L) * Integer.BYTES).put(0, Integer.BYTES);
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                int entry = values.entryOf(row);
                bytes.put(entries.data(), entries.offsets()[entry], entries.offsets()[entry + 1]);
            }
            ends.put(bytes.size(), Integer.BYTES);
        }
    }

    private static void putInterval(ExportedColumn column, Interval span, ByteSink out) {
        long nanosPerMicro = Times.NANOS / Times.MICROS;
        if (Math.abs(span.micros()) > Long.MAX_VALUE / nanosPerMicro) {
            throw column.unwritable(span, "Arrow's interval, which has at most 2,562,047 hours", "text");
        }
        out.put(span.months(), Integer.BYTES)
                .put(span.days(), Integer.BYTES)
                .put(span.micros() * nanosPerMicro, Long.BYTES);
    }
}
