package io.colonnade.formats.values;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.execute.flow.Copies;
import io.colonnade.planner.files.FileColumn;
import io.colonnade.planner.files.FileFormat;
import io.colonnade.planner.files.RowGroup;
import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A column on its way to a file. Its {@link #type} is one that both formats have: a numeric has a precision and scale,
 * and a type that they lack has become text.
 */
public final class ExportedColumn {
    /** The most digits that readers generally take, and the most that Arrow has. */
    private static final int USUAL_PRECISION = 38;

    private static final int MOST_PRECISION = 76;
    private static final int SPARE_SCALE = 18;

    public final String name;
    public final SqlType type;

    private final SqlType source;
    private final TimeContext time;
    private final @Nullable ExportedColumn element;

    /** An array column's elements; row {@code i} has those from {@code offsets[i]} to {@code offsets[i + 1]}. */
    public record Elements(int[] offsets, Vector values) {}

    /** @param first the values of the first group; {@code complete} if there will be no other */
    private ExportedColumn(String name, SqlType source, Supplier<Vector> first, boolean complete, TimeContext time) {
        this.name = name;
        this.source = source;
        this.time = time;
        element = source.id() == TypeId.ARRAY
                ? new ExportedColumn(
                        name, source.element(), () -> elements(first.get()).values(), complete, time)
                : null;
        type = switch (source.id()) {
            case BOOLEAN,
                    SMALLINT,
                    INTEGER,
                    BIGINT,
                    REAL,
                    DOUBLE,
                    BYTEA,
                    UUID,
                    DATE,
                    TIME,
                    TIMESTAMP,
                    TIMESTAMPTZ,
                    INTERVAL -> source.base();
            case OID -> Types.BIGINT;
            case JSON, JSONB -> Types.JSON;
            case NUMERIC -> decimalType(first, complete);
            case ARRAY -> Types.arrayOf(requireNonNull(element).type);
            default -> Types.TEXT;
        };
    }

    public static List<ExportedColumn> of(FileFormat.WriteSetting setting, RowGroup first, boolean complete) {
        List<ExportedColumn> columns = new ArrayList<>();
        for (FileColumn column : setting.columns()) {
            List<Vector> pieces = first.column(columns.size());
            columns.add(new ExportedColumn(
                    column.name(),
                    column.type(),
                    () -> Copies.concatenate(column.type().kind(), pieces),
                    complete,
                    setting.time()));
        }
        return columns;
    }

    public ExportedColumn element() {
        return requireNonNull(element);
    }

    /** The pieces as one vector of {@link #type}. Arrays are left as they are, for {@link #elements}. */
    public Vector convert(List<Vector> pieces) {
        Vector values = Copies.concatenate(source.kind(), pieces);
        if (type.id() == TypeId.NUMERIC && (source.scale() < 0 || values.kind() != Kind.LONG)) {
            return Conversion.each(values, type, physical -> exactly((BigDecimal) source.decode(physical)));
        } else if (type == Types.TEXT && source.kind() != Kind.BYTES) {
            return Conversion.each(values, type, physical -> source.format(source.decode(physical), time));
        }
        return values;
    }

    /** The elements of some arrays, for the {@link #element} column to convert. */
    public Elements elements(Vector arrays) {
        int[] offsets = new int[arrays.size() + 1];
        VectorBuilder values = VectorBuilder.of(source.element().kind(), arrays.size());
        for (int row = 0; row < arrays.size(); row++) {
            Object array = source.valueAt(arrays, row);
            if (array != null) {
                ArrayType.elements(array).forEach(value -> source.element().append(values, value));
            }
            offsets[row + 1] = values.size();
        }
        return new Elements(offsets, values.view());
    }

    /** Writes longs of {@link #type} as a file's numbers of a width; a decimal of up to eight bytes too. */
    public void putNumbers(long[] physical, int count, int width, ByteSink out) {
        long[] numbers = physical;
        if (type.id().isFloat() || type.category() == TypeId.Category.DATETIME) {
            numbers = new long[count];
            long largest = width == Long.BYTES ? Long.MAX_VALUE : Integer.MAX_VALUE;
            for (int i = 0; i < count; i++) {
                numbers[i] = type == Types.DOUBLE
                        ? Double.doubleToRawLongBits(FloatType.toDouble(physical[i]))
                        : type == Types.REAL
                                ? Float.floatToRawIntBits((float) FloatType.toDouble(physical[i]))
                                : Times.stored(physical[i], largest);
            }
        }
        out.putAll(numbers, count, width);
    }

    /** The bytes of a decimal that needs more than a long. */
    public int wideDecimalBytes() {
        return (type.precision() <= USUAL_PRECISION ? 2 : 4) * Long.BYTES;
    }

    /** Writes a row's decimal in two's complement, or zeros for NULL. */
    public void putWideDecimal(Vector values, int row, ByteOrder order, ByteSink out) {
        int words = wideDecimalBytes() / Long.BYTES;
        BigInteger wide = values.kind() != Kind.LONG && values.get(row) instanceof BigDecimal number
                ? number.unscaledValue()
                : null;
        long narrow = wide != null || values.isNull(row) ? 0 : values.getLong(row);
        for (int i = 0; i < words; i++) {
            int place = order == ByteOrder.BIG_ENDIAN ? words - 1 - i : i;
            long word = wide != null
                    ? wide.shiftRight(place * Long.SIZE).longValue()
                    : place == 0 ? narrow : narrow >> (Long.SIZE - 1);
            out.put(order == ByteOrder.BIG_ENDIAN ? Long.reverseBytes(word) : word, Long.BYTES);
        }
    }

    public SqlError unwritable(Object value, String holder, String cast) {
        return new SqlError(
                        SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
                        "the value " + type.format(value, time) + " of column \"" + name + "\" does not fit " + holder)
                .withHint("Cast the column to " + cast + ".");
    }

    /** A numeric without a scale takes that of its values, and leaves room for longer fractions if more rows follow. */
    private SqlType decimalType(Supplier<Vector> first, boolean complete) {
        int scale = Math.max(0, source.scale());
        if (source.precision() != SqlType.NONE) {
            int digits = Math.max(scale, source.precision() + scale - ((NumericType) source).declaredScale());
            if (digits <= MOST_PRECISION) {
                return Types.numeric(digits, scale);
            }
        }
        Vector values = first.get();
        int whole = 1;
        for (int row = 0; row < values.size() && (source.scale() < 0 || values.kind() != Kind.LONG); row++) {
            if (source.valueAt(values, row) instanceof BigDecimal value) {
                scale = Math.max(scale, value.scale());
                whole = Math.max(whole, value.precision() - value.scale());
            }
        }
        // A long of any fixed scale has up to one digit more than it surely holds.
        int digits = Math.max(whole + scale, NumericType.LONG_DIGITS + 1);
        if (digits > MOST_PRECISION) {
            throw SqlError.unsupported("writing a numeric of more than " + MOST_PRECISION + " digits, as in column \""
                            + name + "\",")
                    .withHint("Cast the column to a shorter numeric, to double precision or to text.");
        }
        int precision = digits <= USUAL_PRECISION ? USUAL_PRECISION : MOST_PRECISION;
        return Types.numeric(
                precision,
                complete || source.scale() >= 0
                        ? scale
                        : Math.max(scale, Math.min(SPARE_SCALE, precision - whole - 2)));
    }

    private BigDecimal exactly(BigDecimal value) {
        BigDecimal scaled = value.setScale(type.scale(), RoundingMode.DOWN);
        if (scaled.precision() > type.precision() || (value.scale() > type.scale() && scaled.compareTo(value) != 0)) {
            throw unwritable(
                    value,
                    "the type " + type + ", which its first rows were written as",
                    "a numeric with a precision and scale");
        }
        return scaled;
    }
}
