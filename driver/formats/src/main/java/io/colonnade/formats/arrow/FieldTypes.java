package io.colonnade.formats.arrow;

import static java.util.Objects.requireNonNull;

import com.google.flatbuffers.Table;
import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.formats.values.Conversion;
import io.colonnade.formats.values.Times;
import io.colonnade.planner.files.FileColumn;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.Interval;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.IntervalUnit;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;

/** Works out the {@link ArrowType} of one column, and of the dictionaries under it. */
final class FieldTypes {
    static final String EXTENSION = "ARROW:extension:name";
    static final String UUID_EXTENSION = "arrow.uuid";
    static final String JSON_EXTENSION = "arrow.json";
    static final int UUID_BYTES = 16;

    private static final int DEEPEST = 100;
    private static final int DIGITS_IN_128_BITS = 38;
    /** By Arrow's TimeUnit. */
    private static final long[] PER_SECOND = {1, Times.MILLIS, Times.MICROS, Times.NANOS};

    private final String column;
    private final ByteOrder order;
    private final short version;
    private final Map<Long, ArrowType> dictionaries;

    FieldTypes(String column, ByteOrder order, short version, Map<Long, ArrowType> dictionaries) {
        this.column = column;
        this.order = order;
        this.version = version;
        this.dictionaries = dictionaries;
    }

    static String nameOf(Field field) {
        return Objects.requireNonNullElse(field.name(), "");
    }

    ArrowType of(Field field, int depth) {
        if (depth > DEEPEST) {
            throw new SqlError(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "an Arrow column is nested more than " + DEEPEST + " deep");
        }
        ArrowType values =
                field.childrenLength() == 0 && field.typeType() != Type.Struct_ && field.typeType() != Type.Union
                        ? flat(field)
                        : nested(field, depth + 1);
        DictionaryEncoding encoding = field.dictionary();
        if (encoding == null) {
            return values;
        }
        dictionaries.putIfAbsent(encoding.id(), values);
        Int index = encoding.indexType();
        return NestedLayouts.dictionary(
                encoding.id(),
                index == null ? Integer.BYTES : width(index.bitWidth()),
                index == null || index.isSigned(),
                values);
    }

    private ArrowType nested(Field field, int depth) {
        Field holder = field.typeType() == Type.Map ? field.children(0) : field;
        List<String> names = new ArrayList<>();
        List<ArrowType> children = new ArrayList<>();
        for (int i = 0; i < holder.childrenLength(); i++) {
            names.add(nameOf(holder.children(i)));
            children.add(of(holder.children(i), depth));
        }
        return switch (field.typeType()) {
            case Type.List -> NestedLayouts.list(children.get(0), Integer.BYTES);
            case Type.LargeList -> NestedLayouts.list(children.get(0), Long.BYTES);
            case Type.ListView -> NestedLayouts.listView(children.get(0), Integer.BYTES);
            case Type.LargeListView -> NestedLayouts.listView(children.get(0), Long.BYTES);
            case Type.FixedSizeList ->
                NestedLayouts.fixedList(
                        children.get(0), details(field, new FixedSizeList()).listSize());
            case Type.Struct_ -> NestedLayouts.struct(FileColumn.distinctNames(names), children);
            case Type.Map -> NestedLayouts.map(children.get(0), children.get(1));
            case Type.RunEndEncoded -> NestedLayouts.runs(children.get(0), children.get(1));
            case Type.Union ->
                NestedLayouts.union(
                        (version < MetadataVersion.V5 ? 2 : 1)
                                + (details(field, new Union()).mode() == UnionMode.Dense ? 1 : 0),
                        children);
            default -> throw unknown(field);
        };
    }

    private ArrowType flat(Field field) {
        Conversion text = extension(field).equals(JSON_EXTENSION) ? Conversion.JSON : Conversion.TEXT;
        return switch (field.typeType()) {
            case Type.Null -> converted(Conversion.NULLS, FlatLayouts::nulls);
            case Type.Bool -> converted(Conversion.BOOLEAN, FlatLayouts::booleans);
            case Type.Int -> {
                Int type = details(field, new Int());
                yield numbers(Conversion.integers(type.bitWidth(), type.isSigned()), width(type.bitWidth()));
            }
            case Type.FloatingPoint ->
                switch (details(field, new FloatingPoint()).precision()) {
                    case Precision.HALF -> numbers(Conversion.HALF, Short.BYTES);
                    case Precision.SINGLE -> numbers(Conversion.REAL, Float.BYTES);
                    default -> numbers(Conversion.DOUBLE, Double.BYTES);
                };
            case Type.Decimal -> decimals(details(field, new Decimal()));
            case Type.Binary -> converted(Conversion.BYTES, parts -> FlatLayouts.byteStrings(parts, Integer.BYTES));
            case Type.LargeBinary -> converted(Conversion.BYTES, parts -> FlatLayouts.byteStrings(parts, Long.BYTES));
            case Type.BinaryView -> converted(Conversion.BYTES, FlatLayouts::views);
            case Type.Utf8 -> converted(text, parts -> FlatLayouts.byteStrings(parts, Integer.BYTES));
            case Type.LargeUtf8 -> converted(text, parts -> FlatLayouts.byteStrings(parts, Long.BYTES));
            case Type.Utf8View -> converted(text, FlatLayouts::views);
            case Type.FixedSizeBinary -> {
                int width = details(field, new FixedSizeBinary()).byteWidth();
                yield fixed(
                        width == UUID_BYTES && extension(field).equals(UUID_EXTENSION)
                                ? Conversion.UUID
                                : Conversion.BYTES,
                        width);
            }
            case Type.Date ->
                details(field, new Date()).unit() == DateUnit.DAY
                        ? numbers(Times.DAYS, Integer.BYTES)
                        : numbers(Times.DAYS_AS_MILLIS, Long.BYTES);
            case Type.Time -> {
                Time type = details(field, new Time());
                yield numbers(Times.times(PER_SECOND[type.unit()]), width(type.bitWidth()));
            }
            case Type.Timestamp -> {
                Timestamp type = details(field, new Timestamp());
                yield numbers(
                        Times.timestamps(
                                PER_SECOND[type.unit()],
                                type.timezone() != null && !type.timezone().isEmpty()),
                        Long.BYTES);
            }
            case Type.Duration ->
                numbers(
                        Times.durations(
                                PER_SECOND[details(field, new Duration()).unit()]),
                        Long.BYTES);
            case Type.Interval ->
                intervals(
                        details(field, new org.apache.arrow.flatbuf.Interval()).unit());
            default -> throw unknown(field);
        };
    }

    private ArrowType decimals(Decimal type) {
        int width = type.bitWidth() / Byte.SIZE;
        // Before release 1.0, writers did not hold values to the declared precision.
        int precision =
                version < MetadataVersion.V5 ? Math.max(type.precision(), DIGITS_IN_128_BITS) : type.precision();
        Conversion conversion = Conversion.decimals(precision, type.scale(), order);
        if (conversion == null) {
            return new ArrowType(
                    Types.TEXT,
                    parts -> FlatLayouts.fixedBytes(parts, width),
                    "decimal(" + type.precision() + "," + type.scale() + ")");
        }
        return width <= Long.BYTES ? numbers(conversion, width(type.bitWidth())) : fixed(conversion, width);
    }

    private ArrowType intervals(short unit) {
        if (unit == IntervalUnit.YEAR_MONTH) {
            return numbers(Times.intervals(months -> Interval.of(months, 0, 0)), Integer.BYTES);
        }
        return fixed(
                Conversion.ofBytes(Types.INTERVAL, bytes -> {
                    ByteBuffer parts = ByteBuffer.wrap(bytes).order(order);
                    return unit == IntervalUnit.DAY_TIME
                            ? Interval.of(0, parts.getInt(), parts.getInt() * (Times.MICROS / Times.MILLIS))
                            : Interval.of(
                                    parts.getInt(), parts.getInt(), parts.getLong() / (Times.NANOS / Times.MICROS));
                }),
                (unit == IntervalUnit.DAY_TIME ? 1 : 2) * Long.BYTES);
    }

    private ArrowType numbers(Conversion conversion, int width) {
        return converted(conversion, parts -> FlatLayouts.integers(parts, width));
    }

    private ArrowType fixed(Conversion conversion, int width) {
        return converted(conversion, parts -> FlatLayouts.fixedBytes(parts, width));
    }

    private ArrowType converted(Conversion conversion, Function<BatchParts, ArrowType.Values> layout) {
        return new ArrowType(
                conversion.type(),
                layout.andThen(raw -> (from, count) -> conversion.apply(raw.read(from, count), column)),
                null);
    }

    /** Nothing after a field of unknown layout can be found, so the whole file is refused. */
    private SqlError unknown(Field field) {
        return SqlError.unsupported("Arrow's type number " + field.typeType() + " in column \"" + column + "\"");
    }

    private static int width(int bits) {
        if (bits < Byte.SIZE || bits > Long.SIZE || Integer.bitCount(bits) != 1) {
            throw new IllegalArgumentException("a number has " + bits + " bits");
        }
        return bits / Byte.SIZE;
    }

    private static String extension(Field field) {
        return IntStream.range(0, field.customMetadataLength())
                .mapToObj(field::customMetadata)
                .filter(pair -> EXTENSION.equals(pair.key()))
                .map(pair -> String.valueOf(pair.value()))
                .findFirst()
                .orElse("");
    }

    private static <T extends Table> T details(Field field, T empty) {
        requireNonNull(field.type(empty), "a field has no type");
        return empty;
    }
}
