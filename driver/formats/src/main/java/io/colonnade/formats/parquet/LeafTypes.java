package io.colonnade.formats.parquet;

import io.colonnade.formats.values.Conversion;
import io.colonnade.formats.values.RawValues;
import io.colonnade.formats.values.Times;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.planner.types.time.Interval;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** What a primitive column's annotations mean. */
final class LeafTypes {
    static final int INT96_BYTES = 12;
    static final int INTERVAL_BYTES = 12;
    static final int UUID_BYTES = 16;

    private static final Conversion SPARK_TIMESTAMP = Conversion.ofBytes(Types.TIMESTAMP, bytes -> {
        ByteBuffer parts = littleEndian(bytes);
        // Spark lets this sum wrap around when it writes the latest years, so here it must wrap back.
        return DateTimes.checkedTimestamp(Math.floorDiv(parts.getLong(), Times.NANOS / Times.MICROS)
                + (parts.getInt() + DateTimes.FIRST_DAY) * DateTimes.DAY);
    });
    private static final Conversion INTERVAL = Conversion.ofBytes(Types.INTERVAL, bytes -> {
        ByteBuffer parts = littleEndian(bytes);
        return Interval.of(
                parts.getInt(), parts.getInt(), Integer.toUnsignedLong(parts.getInt()) * (Times.MICROS / Times.MILLIS));
    });
    private static final Conversion HALF = new Conversion(
            Types.REAL,
            raw -> Conversion.HALF
                    .function()
                    .apply(new LongVector(
                            RawValues.integers(
                                    littleEndian(raw.entries().data()), Short.BYTES, raw.size(), new Scratch()),
                            raw.size(),
                            null)));

    private LeafTypes() {}

    /** Null if we lack the type. An annotation that the library does not know is to be ignored, says the format. */
    static @Nullable Conversion of(SchemaElement leaf) {
        LogicalType logical = leaf.logicalType;
        if (logical != null && logical.getSetField() != null) {
            return logical(leaf, logical);
        } else if (leaf.converted_type != null) {
            return converted(leaf, leaf.converted_type);
        }
        return switch (leaf.type) {
            case BOOLEAN -> Conversion.BOOLEAN;
            case INT32 -> Conversion.integers(Types.INTEGER);
            case INT64 -> Conversion.integers(Types.BIGINT);
            case INT96 -> SPARK_TIMESTAMP;
            case FLOAT -> Conversion.REAL;
            case DOUBLE -> Conversion.DOUBLE;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> Conversion.BYTES;
        };
    }

    static String describe(SchemaElement element) {
        return element.logicalType != null && element.logicalType.getSetField() != null
                ? element.logicalType.getSetField().getFieldName()
                : String.valueOf(element.converted_type != null ? element.converted_type : element.type);
    }

    private static @Nullable Conversion logical(SchemaElement leaf, LogicalType type) {
        return switch (type.getSetField()) {
            case STRING, ENUM -> ifBytes(leaf, Conversion.TEXT);
            case JSON -> ifBytes(leaf, Conversion.JSON);
            case UUID -> ifFixed(leaf, UUID_BYTES, Conversion.UUID);
            case FLOAT16 -> ifFixed(leaf, Short.BYTES, HALF);
            case DECIMAL ->
                Conversion.decimals(type.getDECIMAL().precision, type.getDECIMAL().scale, ByteOrder.BIG_ENDIAN);
            case DATE -> Times.DAYS;
            case TIME -> Times.times(perSecond(type.getTIME().unit));
            case TIMESTAMP ->
                Times.timestamps(perSecond(type.getTIMESTAMP().unit), type.getTIMESTAMP().isAdjustedToUTC);
            case INTEGER -> Conversion.integers(type.getINTEGER().bitWidth, type.getINTEGER().isSigned);
            case UNKNOWN -> Conversion.NULLS;
            default -> null;
        };
    }

    private static @Nullable Conversion converted(SchemaElement leaf, ConvertedType type) {
        return switch (type) {
            case UTF8, ENUM -> ifBytes(leaf, Conversion.TEXT);
            case JSON -> ifBytes(leaf, Conversion.JSON);
            case DECIMAL -> Conversion.decimals(leaf.precision, leaf.scale, ByteOrder.BIG_ENDIAN);
            case DATE -> Times.DAYS;
            case TIME_MILLIS -> Times.times(Times.MILLIS);
            case TIME_MICROS -> Times.times(Times.MICROS);
            // Writers used these for local times too, so as in Arrow and DuckDB they claim no zone.
            case TIMESTAMP_MILLIS -> Times.timestamps(Times.MILLIS, false);
            case TIMESTAMP_MICROS -> Times.timestamps(Times.MICROS, false);
            case INT_8, INT_16, INT_32, INT_64, UINT_8, UINT_16, UINT_32, UINT_64 ->
                Conversion.integers(
                        Integer.parseInt(type.name().substring(type.name().indexOf('_') + 1)),
                        type.name().startsWith("INT"));
            case INTERVAL -> ifFixed(leaf, INTERVAL_BYTES, INTERVAL);
            default -> null;
        };
    }

    private static @Nullable Conversion ifBytes(SchemaElement leaf, Conversion conversion) {
        return leaf.type == Type.BYTE_ARRAY || leaf.type == Type.FIXED_LEN_BYTE_ARRAY ? conversion : null;
    }

    private static @Nullable Conversion ifFixed(SchemaElement leaf, int length, Conversion conversion) {
        return leaf.type == Type.FIXED_LEN_BYTE_ARRAY && leaf.type_length == length ? conversion : null;
    }

    private static long perSecond(TimeUnit unit) {
        return unit.isSetMILLIS() ? Times.MILLIS : unit.isSetMICROS() ? Times.MICROS : Times.NANOS;
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
