package io.colonnade.formats.parquet;

import io.colonnade.formats.values.ExportedColumn;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.TypeId;
import java.util.List;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;

/** Our types in Parquet's terms, with the older annotations too wherever they mean the same. */
final class WrittenSchema {
    private static final int INT32_DIGITS = 9;

    private WrittenSchema() {}

    /** The way from a column's field down to its primitive. */
    static List<SchemaElement> path(ExportedColumn column) {
        if (column.type.id() != TypeId.ARRAY) {
            return List.of(leaf(column.name, column));
        }
        return List.of(
                optional(column.name)
                        .setNum_children(1)
                        .setConverted_type(ConvertedType.LIST)
                        .setLogicalType(LogicalType.LIST(new ListType())),
                new SchemaElement("list")
                        .setRepetition_type(FieldRepetitionType.REPEATED)
                        .setNum_children(1),
                leaf("element", column.element()));
    }

    private static SchemaElement leaf(String name, ExportedColumn column) {
        SchemaElement leaf = optional(name);
        TimeUnit micros = TimeUnit.MICROS(new MicroSeconds());
        return switch (column.type.id()) {
            case BOOLEAN -> leaf.setType(Type.BOOLEAN);
            case SMALLINT ->
                leaf.setType(Type.INT32)
                        .setConverted_type(ConvertedType.INT_16)
                        .setLogicalType(LogicalType.INTEGER(new IntType((byte) Short.SIZE, true)));
            case INTEGER -> leaf.setType(Type.INT32);
            case BIGINT -> leaf.setType(Type.INT64);
            case REAL -> leaf.setType(Type.FLOAT);
            case DOUBLE -> leaf.setType(Type.DOUBLE);
            case NUMERIC -> decimal(leaf, column);
            case DATE ->
                leaf.setType(Type.INT32)
                        .setConverted_type(ConvertedType.DATE)
                        .setLogicalType(LogicalType.DATE(new DateType()));
            case TIME -> leaf.setType(Type.INT64).setLogicalType(LogicalType.TIME(new TimeType(false, micros)));
            case TIMESTAMP ->
                leaf.setType(Type.INT64).setLogicalType(LogicalType.TIMESTAMP(new TimestampType(false, micros)));
            case TIMESTAMPTZ ->
                leaf.setType(Type.INT64)
                        .setConverted_type(ConvertedType.TIMESTAMP_MICROS)
                        .setLogicalType(LogicalType.TIMESTAMP(new TimestampType(true, micros)));
            case INTERVAL -> fixed(leaf, LeafTypes.INTERVAL_BYTES).setConverted_type(ConvertedType.INTERVAL);
            case UUID -> fixed(leaf, LeafTypes.UUID_BYTES).setLogicalType(LogicalType.UUID(new UUIDType()));
            case BYTEA -> leaf.setType(Type.BYTE_ARRAY);
            case JSON ->
                leaf.setType(Type.BYTE_ARRAY)
                        .setConverted_type(ConvertedType.JSON)
                        .setLogicalType(LogicalType.JSON(new JsonType()));
            default ->
                leaf.setType(Type.BYTE_ARRAY)
                        .setConverted_type(ConvertedType.UTF8)
                        .setLogicalType(LogicalType.STRING(new StringType()));
        };
    }

    private static SchemaElement decimal(SchemaElement leaf, ExportedColumn column) {
        int precision = column.type.precision();
        int scale = column.type.scale();
        SchemaElement stored = precision > NumericType.LONG_DIGITS
                ? fixed(leaf, column.wideDecimalBytes())
                : leaf.setType(precision > INT32_DIGITS ? Type.INT64 : Type.INT32);
        return stored.setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(precision)
                .setScale(scale)
                .setLogicalType(LogicalType.DECIMAL(new DecimalType(scale, precision)));
    }

    private static SchemaElement fixed(SchemaElement leaf, int length) {
        return leaf.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(length);
    }

    private static SchemaElement optional(String name) {
        return new SchemaElement(name).setRepetition_type(FieldRepetitionType.OPTIONAL);
    }
}
