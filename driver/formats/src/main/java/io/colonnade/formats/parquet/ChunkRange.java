package io.colonnade.formats.parquet;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.formats.values.Conversion;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.BiPredicate;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Judges a flat column's chunk by its statistics, where they follow our order of values. */
final class ChunkRange {
    private ChunkRange() {}

    /** @param ordered whether the file says by which order its statistics were gathered */
    static boolean mayPass(SchemaNode leaf, ColumnMetaData chunk, boolean ordered, BiPredicate<Object, Object> test) {
        Statistics known = chunk.statistics;
        SqlType type = requireNonNull(leaf.conversion).type();
        if (known == null || leaf.element.type == Type.INT96 || type == Types.INTERVAL || type == Types.JSON) {
            return true;
        }
        boolean current = ordered && known.isSetMin_value() && known.isSetMax_value();
        // The older fields were gathered as signed numbers, whatever the type.
        boolean signed = (leaf.element.type == Type.INT32 || leaf.element.type == Type.INT64)
                && (leaf.element.converted_type == null
                        ? leaf.element.logicalType == null
                        : !leaf.element.converted_type.name().startsWith("UINT"));
        Object least = value(leaf, current ? known.getMin_value() : signed ? known.getMin() : null);
        Object greatest = value(leaf, current ? known.getMax_value() : signed ? known.getMax() : null);
        if (least == null || greatest == null || (least instanceof Double low && low.isNaN())) {
            return true;
        }
        // Statistics leave NaN out, and for us it is the greatest number.
        return test.test(
                least,
                type.id().isFloat() && !(known.isSetNan_count() && known.nan_count == 0) ? Double.NaN : greatest);
    }

    private static @Nullable Object value(SchemaNode leaf, byte @Nullable [] bytes) {
        if (bytes == null) {
            return null;
        }
        Conversion conversion = requireNonNull(leaf.conversion);
        try {
            Vector raw = leaf.element.type == Type.BYTE_ARRAY
                    ? new BytesVector(bytes, new int[] {0, bytes.length}, 1, null)
                    : PageValues.plain(leaf.element, ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN))
                            .read(1, new Scratch());
            return conversion.type().valueAt(conversion.apply(raw, leaf.element.name), 0);
        } catch (SqlError | IllegalArgumentException | IndexOutOfBoundsException shortened) {
            return null;
        }
    }
}
