package io.colonnade.formats.parquet;

import static java.util.Objects.requireNonNull;

import io.colonnade.formats.values.Coded;
import io.colonnade.formats.values.ExportedColumn;
import io.colonnade.formats.values.Times;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.Interval;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Encodes one column of one row group: a dictionary page if its values repeat, and a data page. */
final class ChunkWriter {
    private static final int ROWS_PER_DICTIONARY_ENTRY = 5;
    private static final int LONGEST_BOUND = 256;
    // The definition levels within an optional list of optional elements.
    private static final int EMPTY_LIST = 1;
    private static final int NULL_ELEMENT = 2;
    private static final int ELEMENT = 3;

    /** Headers and pages, in the order in which they are to be written. */
    final List<ByteBuffer> parts = new ArrayList<>();
    /** Its offsets count from the start of the chunk. */
    final ColumnMetaData description = new ColumnMetaData();

    private final ExportedColumn scalar;
    private final SchemaElement leaf;
    private final CompressionCodec codec;
    private final ByteSink page = new ByteSink();

    ChunkWriter(ExportedColumn column, List<Vector> pieces, CompressionCodec codec) {
        this.codec = codec;
        List<SchemaElement> path = WrittenSchema.path(column);
        leaf = path.get(path.size() - 1);
        scalar = path.size() == 1 ? column : column.element();
        description
                .setType(leaf.type)
                .setCodec(codec)
                .setPath_in_schema(path.stream().map(SchemaElement::getName).toList());
        Vector all = column.convert(pieces);
        Vector values = withoutNulls(scalar == column ? putFlatLevels(all) : putListLevels(all, column.elements(all)));
        values = values instanceof LongVector longs ? longs.measured() : values;
        Coded coded = coded(values);
        description.setStatistics(statistics(coded == null ? values : coded.dictionary())
                .setNull_count(description.num_values - values.size()));
        if (coded == null) {
            putPlain(values, page);
        } else {
            int size = coded.dictionary().size();
            description.setDictionary_page_offset(0);
            add(
                    new PageHeader()
                            .setType(PageType.DICTIONARY_PAGE)
                            .setDictionary_page_header(new DictionaryPageHeader(size, Encoding.PLAIN)),
                    putPlain(coded.dictionary(), new ByteSink()));
            int width = Math.max(1, Runs.widthOf(size - 1));
            page.put(width, 1).put(Runs.of(coded.codes(), values.size(), width));
        }
        Encoding encoding = coded == null ? Encoding.PLAIN : Encoding.RLE_DICTIONARY;
        description
                .setEncodings(Stream.of(Encoding.PLAIN, Encoding.RLE, encoding)
                        .distinct()
                        .toList())
                .setData_page_offset(description.total_compressed_size);
        add(
                new PageHeader()
                        .setType(PageType.DATA_PAGE)
                        .setData_page_header(
                                new DataPageHeader((int) description.num_values, encoding, Encoding.RLE, Encoding.RLE)),
                page);
    }

    private Vector putFlatLevels(Vector values) {
        long[] validity = values.validity();
        description.setNum_values(values.size());
        putLevels(
                validity == null
                        ? Runs.repeating(1, values.size(), 1)
                        : Runs.of(
                                IntStream.range(0, values.size())
                                        .map(row -> Bits.bit(validity, row))
                                        .toArray(),
                                values.size(),
                                1));
        return values;
    }

    private Vector putListLevels(Vector arrays, ExportedColumn.Elements elements) {
        int[] repetitions = new int[arrays.size() + elements.values().size()];
        int[] definitions = new int[repetitions.length];
        int count = 0;
        for (int row = 0; row < arrays.size(); row++) {
            int first = elements.offsets()[row];
            if (first == elements.offsets()[row + 1]) {
                definitions[count++] = arrays.isNull(row) ? 0 : EMPTY_LIST;
            }
            for (int at = first; at < elements.offsets()[row + 1]; at++) {
                repetitions[count] = at == first ? 0 : 1;
                definitions[count++] = elements.values().isNull(at) ? NULL_ELEMENT : ELEMENT;
            }
        }
        description.setNum_values(count);
        putLevels(Runs.of(repetitions, count, 1));
        putLevels(Runs.of(definitions, count, Runs.widthOf(ELEMENT)));
        return scalar.convert(List.of(elements.values()));
    }

    private void putLevels(ByteSink runs) {
        page.put(runs.size(), Integer.BYTES).put(runs);
    }

    private static Vector withoutNulls(Vector values) {
        if (values.validity() == null) {
            return values;
        }
        int[] rows = new int[values.size()];
        Vector present = values.gather(rows, Bits.rowsOf(values.validity(), rows.length, rows), new Scratch());
        return present instanceof LongVector longs ? new LongVector(longs.values(), longs.size(), null) : present;
    }

    private @Nullable Coded coded(Vector values) {
        int most = values.size() / ROWS_PER_DICTIONARY_ENTRY;
        if (most == 0 || leaf.type == Type.BOOLEAN || values.kind() == Kind.OBJECT) {
            return null;
        }
        return values instanceof LongVector longs ? Coded.ofLongs(longs, most) : Coded.ofText(values, most);
    }

    private ByteSink putPlain(Vector values, ByteSink out) {
        int count = values.size();
        if (leaf.type == Type.BOOLEAN) {
            out.putBits(
                    IntStream.range(0, count)
                            .map(row -> (int) values.getLong(row))
                            .toArray(),
                    count,
                    1);
        } else if (values.kind() == Kind.BYTES) {
            BytesVector entries = values.entries();
            int prefix = leaf.type == Type.BYTE_ARRAY ? Integer.BYTES : 0;
            out.reserve(entries == values ? entries.offsets()[count] + (long) prefix * count : 0);
            for (int row = 0; row < count; row++) {
                int entry = values.entryOf(row);
                out.put(entries.length(entry), prefix)
                        .put(entries.data(), entries.offsets()[entry], entries.offsets()[entry + 1]);
            }
        } else if (leaf.type != Type.FIXED_LEN_BYTE_ARRAY) {
            scalar.putNumbers(
                    values.asLongs(new Scratch()).values(),
                    count,
                    leaf.type == Type.INT32 || leaf.type == Type.FLOAT ? Integer.BYTES : Long.BYTES,
                    out);
        } else {
            for (int row = 0; row < count; row++) {
                if (scalar.type == Types.INTERVAL) {
                    putInterval((Interval) requireNonNull(values.get(row)), out);
                } else {
                    scalar.putWideDecimal(values, row, ByteOrder.BIG_ENDIAN, out);
                }
            }
        }
        return out;
    }

    private void putInterval(Interval span, ByteSink out) {
        long microsPerMilli = Times.MICROS / Times.MILLIS;
        long millis = span.micros() / microsPerMilli;
        if (span.months() < 0
                || span.days() < 0
                || span.micros() % microsPerMilli != 0
                || millis >>> Integer.SIZE != 0) {
            throw scalar.unwritable(
                    span,
                    "Parquet's interval, which has whole milliseconds and no sign",
                    "text, or take extract(epoch FROM ...)");
        }
        out.put(span.months(), Integer.BYTES).put(span.days(), Integer.BYTES).put(millis, Integer.BYTES);
    }

    /** With the least and greatest value, where those are short and follow an order that Parquet has. */
    private Statistics statistics(Vector values) {
        Statistics statistics = new Statistics();
        if (values.size() == 0 || values.kind() == Kind.OBJECT) {
            return statistics;
        }
        Vector bounds = values instanceof LongVector longs
                ? bounds(longs.measured())
                : values.gather(extremeRows(values), 2, new Scratch());
        if (scalar.type.id().isFloat() && Double.isNaN(FloatType.toDouble(bounds.getLong(1)))) {
            return statistics;
        }
        byte[] least = bound(bounds, 0);
        byte[] greatest = bound(bounds, 1);
        return Math.max(least.length, greatest.length) > LONGEST_BOUND
                ? statistics
                : statistics.setMin_value(least).setMax_value(greatest);
    }

    /** The format wants a bound of zero to cover both zeros. */
    private Vector bounds(LongVector values) {
        boolean floats = scalar.type.id().isFloat();
        long low = floats && FloatType.toDouble(values.low()) == 0 ? FloatType.toPhysical(-0.0) : values.low();
        long high = floats && FloatType.toDouble(values.high()) == 0 ? FloatType.toPhysical(0.0) : values.high();
        return new LongVector(new long[] {low, high}, 2, null);
    }

    private static int[] extremeRows(Vector values) {
        BytesVector entries = values.entries();
        int[] rows = {0, 0};
        for (int row = 1; row < values.size(); row++) {
            if (entries.compare(values.entryOf(row), entries, values.entryOf(rows[0])) < 0) {
                rows[0] = row;
            } else if (entries.compare(values.entryOf(row), entries, values.entryOf(rows[1])) > 0) {
                rows[1] = row;
            }
        }
        return rows;
    }

    private byte[] bound(Vector bounds, int row) {
        ByteSink plain = putPlain(bounds.slice(row, 1), new ByteSink());
        return Arrays.copyOfRange(plain.array(), leaf.type == Type.BYTE_ARRAY ? Integer.BYTES : 0, plain.size());
    }

    private void add(PageHeader header, ByteSink content) {
        ByteBuffer stored = PageCodec.compress(codec, content);
        CRC32 sum = new CRC32();
        sum.update(stored.duplicate());
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        try {
            Util.writePageHeader(
                    header.setUncompressed_page_size(content.size())
                            .setCompressed_page_size(stored.remaining())
                            .setCrc((int) sum.getValue()),
                    head);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        parts.add(ByteBuffer.wrap(head.toByteArray()));
        parts.add(stored);
        description.setTotal_uncompressed_size(description.total_uncompressed_size + head.size() + content.size());
        description.setTotal_compressed_size(description.total_compressed_size + head.size() + stored.remaining());
    }
}
