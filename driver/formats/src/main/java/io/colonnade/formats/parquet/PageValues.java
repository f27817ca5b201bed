package io.colonnade.formats.parquet;

import io.colonnade.formats.values.RawValues;
import io.colonnade.storage.vector.BytesBuilder;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type.Repetition;

/** The raw values of one page. Plain ones are copied in bulk, and the library decodes the other encodings. */
interface PageValues {
    /** The next values, borrowed from {@code scratch}. */
    Vector read(int count, Scratch scratch);

    static PageValues plain(SchemaElement leaf, ByteBuffer data) {
        return switch (leaf.type) {
            case BOOLEAN -> booleans(data);
            case INT32, FLOAT ->
                (count, scratch) ->
                        new LongVector(RawValues.integers(data, Integer.BYTES, count, scratch), count, null);
            case INT64, DOUBLE ->
                (count, scratch) -> new LongVector(RawValues.integers(data, Long.BYTES, count, scratch), count, null);
            case INT96 -> (count, scratch) -> RawValues.fixedBytes(data, LeafTypes.INT96_BYTES, count, null);
            case FIXED_LEN_BYTE_ARRAY -> (count, scratch) -> RawValues.fixedBytes(data, leaf.type_length, count, null);
            case BYTE_ARRAY -> (count, scratch) -> byteStrings(data, count, scratch);
        };
    }

    static PageValues encoded(SchemaElement leaf, Encoding encoding, ByteBuffer data, int entries) throws IOException {
        PrimitiveType.PrimitiveTypeName name = leaf.type == Type.BYTE_ARRAY
                ? PrimitiveType.PrimitiveTypeName.BINARY
                : PrimitiveType.PrimitiveTypeName.valueOf(leaf.type.name());
        ColumnDescriptor column = new ColumnDescriptor(
                new String[] {leaf.name},
                new PrimitiveType(Repetition.REQUIRED, name, leaf.type_length, leaf.name),
                0,
                0);
        ValuesReader reader =
                org.apache.parquet.column.Encoding.valueOf(encoding.name()).getValuesReader(column, ValuesType.VALUES);
        reader.initFromPage(entries, ByteBufferInputStream.wrap(data.slice()));
        return switch (leaf.type) {
            case BOOLEAN -> longs(() -> reader.readBoolean() ? 1 : 0);
            case INT32 -> longs(reader::readInteger);
            case INT64 -> longs(reader::readLong);
            case FLOAT -> longs(() -> Float.floatToRawIntBits(reader.readFloat()));
            case DOUBLE -> longs(() -> Double.doubleToRawLongBits(reader.readDouble()));
            case INT96, FIXED_LEN_BYTE_ARRAY, BYTE_ARRAY ->
                (count, scratch) -> {
                    BytesBuilder values = new BytesBuilder(count);
                    for (int i = 0; i < count; i++) {
                        values.append(reader.readBytes().getBytesUnsafe());
                    }
                    return values.view();
                };
        };
    }

    private static PageValues longs(LongSupplier next) {
        return (count, scratch) -> {
            long[] values = scratch.longs(count);
            for (int i = 0; i < count; i++) {
                values[i] = next.getAsLong();
            }
            return new LongVector(values, count, null);
        };
    }

    private static PageValues booleans(ByteBuffer data) {
        BitSet bits = BitSet.valueOf(data);
        int[] next = {0};
        return longs(() -> bits.get(next[0]++) ? 1 : 0);
    }

    private static Vector byteStrings(ByteBuffer data, int count, Scratch scratch) {
        int[] offsets = new int[Objects.checkIndex(count, data.remaining() / Integer.BYTES + 1) + 1];
        int start = data.position();
        int at = start;
        for (int i = 0; i < count; i++) {
            int length = data.getInt(at);
            at = Objects.checkFromIndexSize(at + Integer.BYTES, length, data.limit()) + length;
            offsets[i + 1] = offsets[i] + length;
        }
        data.position(at);
        byte[] bytes = scratch.bytes(offsets[count]);
        byte[] source = data.array();
        int first = data.arrayOffset() + start + Integer.BYTES;
        for (int i = 0; i < count; i++) {
            System.arraycopy(
                    source, first + i * Integer.BYTES + offsets[i], bytes, offsets[i], offsets[i + 1] - offsets[i]);
        }
        return new BytesVector(bytes, offsets, count, null);
    }
}
