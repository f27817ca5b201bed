package io.colonnade.formats.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import io.colonnade.formats.values.ExportedColumn;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.DictionaryKind;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.IntervalUnit;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/** Our types in Arrow's terms. */
final class WrittenSchema {
    private static final int ABSENT = 0;
    private static final int NO_DICTIONARY = -1;

    private final FlatBufferBuilder out;

    private record Written(byte kind, int details) {}

    WrittenSchema(FlatBufferBuilder out) {
        this.out = out;
    }

    /** The bytes that a value of a type of longs takes. */
    static int widthOf(SqlType type) {
        return switch (type.id()) {
            case SMALLINT -> Short.BYTES;
            case INTEGER, REAL, DATE -> Integer.BYTES;
            default -> Long.BYTES;
        };
    }

    /** A coded column's dictionary has the column's number for its id. */
    int schema(List<ExportedColumn> columns, BitSet coded) {
        int[] fields = new int[columns.size()];
        Arrays.setAll(fields, i -> field(columns.get(i).name, columns.get(i), coded.get(i) ? i : NO_DICTIONARY));
        return Schema.createSchema(out, Endianness.Little, Schema.createFieldsVector(out, fields), ABSENT, ABSENT);
    }

    private int field(String name, ExportedColumn column, int dictionary) {
        int[] children = column.type.id() == TypeId.ARRAY
                ? new int[] {field("item", column.element(), NO_DICTIONARY)}
                : new int[0];
        Written type = type(column);
        int encoding = dictionary == NO_DICTIONARY
                ? ABSENT
                : DictionaryEncoding.createDictionaryEncoding(
                        out, dictionary, Int.createInt(out, Integer.SIZE, true), false, DictionaryKind.DenseArray);
        String extension = column.type == Types.UUID
                ? FieldTypes.UUID_EXTENSION
                : column.type == Types.JSON ? FieldTypes.JSON_EXTENSION : null;
        int metadata = extension == null
                ? ABSENT
                : Field.createCustomMetadataVector(
                        out, new int[] {pair(FieldTypes.EXTENSION, extension), pair("ARROW:extension:metadata", "")});
        return Field.createField(
                out,
                out.createString(name),
                true,
                type.kind(),
                type.details(),
                encoding,
                Field.createChildrenVector(out, children),
                metadata);
    }

    private Written type(ExportedColumn column) {
        SqlType type = column.type;
        return switch (type.id()) {
            case BOOLEAN -> plain(Type.Bool);
            case SMALLINT, INTEGER, BIGINT ->
                new Written(Type.Int, Int.createInt(out, widthOf(type) * Byte.SIZE, true));
            case REAL, DOUBLE ->
                new Written(
                        Type.FloatingPoint,
                        FloatingPoint.createFloatingPoint(
                                out, type == Types.REAL ? Precision.SINGLE : Precision.DOUBLE));
            case NUMERIC ->
                new Written(
                        Type.Decimal,
                        Decimal.createDecimal(
                                out, type.precision(), type.scale(), column.wideDecimalBytes() * Byte.SIZE));
            case DATE -> new Written(Type.Date, Date.createDate(out, DateUnit.DAY));
            case TIME -> new Written(Type.Time, Time.createTime(out, TimeUnit.MICROSECOND, Long.SIZE));
            case TIMESTAMP, TIMESTAMPTZ ->
                new Written(
                        Type.Timestamp,
                        Timestamp.createTimestamp(
                                out, TimeUnit.MICROSECOND, type == Types.TIMESTAMP ? ABSENT : out.createString("UTC")));
            case INTERVAL -> new Written(Type.Interval, Interval.createInterval(out, IntervalUnit.MONTH_DAY_NANO));
            case UUID ->
                new Written(Type.FixedSizeBinary, FixedSizeBinary.createFixedSizeBinary(out, FieldTypes.UUID_BYTES));
            case BYTEA -> plain(Type.Binary);
            case ARRAY -> plain(Type.List);
            default -> plain(Type.Utf8);
        };
    }

    /** A type without parameters. */
    private Written plain(byte kind) {
        out.startTable(0);
        return new Written(kind, out.endTable());
    }

    private int pair(String key, String value) {
        return KeyValue.createKeyValue(out, out.createString(key), out.createString(value));
    }
}
