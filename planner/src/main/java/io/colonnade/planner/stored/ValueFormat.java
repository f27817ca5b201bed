package io.colonnade.planner.stored;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.time.Interval;
import io.colonnade.storage.encoding.ObjectFormat;
import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.ByteWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Intervals, wide numbers, arrays and their elements: a tag, and then the value. */
public final class ValueFormat implements ObjectFormat {
    private static final int NULL = 0;
    private static final int LONG = 1;
    private static final int DECIMAL = 2;
    private static final int TEXT = 3;
    private static final int BYTES = 4;
    private static final int BOOLEAN = 5;
    private static final int DOUBLE = 6;
    private static final int UUID_BITS = 7;
    private static final int INTERVAL = 8;
    private static final int LIST = 9;
    private static final int MOST_DEPTH = 1000;

    @Override
    public void write(@Nullable Object value, ByteWriter out) {
        if (value == null) {
            out.tag(NULL);
        } else if (value instanceof Long number) {
            out.tag(LONG).number(number);
        } else if (value instanceof BigDecimal number) {
            out.tag(DECIMAL).bytes(number.unscaledValue().toByteArray()).number(number.scale());
        } else if (value instanceof String text) {
            out.tag(TEXT).text(text);
        } else if (value instanceof byte[] bytes) {
            out.tag(BYTES).bytes(bytes);
        } else if (value instanceof Boolean flag) {
            out.tag(BOOLEAN).flag(flag);
        } else if (value instanceof Double number) {
            out.tag(DOUBLE).word(Double.doubleToRawLongBits(number));
        } else if (value instanceof UUID uuid) {
            out.tag(UUID_BITS).word(uuid.getMostSignificantBits()).word(uuid.getLeastSignificantBits());
        } else if (value instanceof Interval span) {
            out.tag(INTERVAL).number(span.months()).number(span.days()).number(span.micros());
        } else if (value instanceof List<?> elements) {
            out.tag(LIST).number(elements.size());
            elements.forEach(element -> write(element, out));
        } else {
            throw SqlError.unsupported("storing a " + value.getClass().getSimpleName() + " in a file");
        }
    }

    @Override
    public Object read(ByteReader in) {
        return requireNonNull(read(in, 0));
    }

    private static @Nullable Object read(ByteReader in, int depth) {
        int tag = in.tag();
        return switch (tag) {
            case NULL -> null;
            case LONG -> in.number();
            case DECIMAL -> new BigDecimal(new BigInteger(in.bytes()), in.upTo(NumericType.MAX_SCALE));
            case TEXT -> in.text();
            case BYTES -> in.bytes();
            case BOOLEAN -> in.flag();
            case DOUBLE -> Double.longBitsToDouble(in.word());
            case UUID_BITS -> new UUID(in.word(), in.word());
            case INTERVAL -> new Interval(in.integer(), in.integer(), in.number());
            case LIST -> readList(in, depth);
            default -> throw new ByteReader.Malformed("a value has the unknown tag " + tag);
        };
    }

    private static Object readList(ByteReader in, int depth) {
        ByteReader.require(depth < MOST_DEPTH, "a value is nested too deeply");
        List<@Nullable Object> elements = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            elements.add(read(in, depth + 1));
        }
        return ArrayType.valueOf(elements);
    }
}
