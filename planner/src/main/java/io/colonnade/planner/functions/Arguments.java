package io.colonnade.planner.functions;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.time.Interval;
import io.colonnade.storage.vector.ByteSink;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of one call. The typed accessors are for arguments that are not NULL. */
public abstract class Arguments {
    /** From Java values. */
    public static Arguments of(Environment environment, @Nullable Object[] values) {
        return new Arguments() {
            @Override
            public Environment environment() {
                return environment;
            }

            @Override
            public int count() {
                return values.length;
            }

            @Override
            public @Nullable Object nullable(int index) {
                return values[index];
            }
        };
    }

    public abstract Environment environment();

    public abstract int count();

    /** The Java value of an argument. */
    public abstract @Nullable Object nullable(int index);

    public boolean isNull(int index) {
        return nullable(index) == null;
    }

    public final Object value(int index) {
        return requireNonNull(nullable(index));
    }

    public final boolean bool(int index) {
        return (Boolean) value(index);
    }

    /** An integer of any width, a date or a time. */
    public long whole(int index) {
        return (Long) value(index);
    }

    public final int integer(int index) {
        return (int) whole(index);
    }

    public double real(int index) {
        return (Double) value(index);
    }

    public final BigDecimal decimal(int index) {
        return (BigDecimal) value(index);
    }

    public final String text(int index) {
        return (String) value(index);
    }

    /** An argument that may be left out. */
    public final String textOr(int index, String absent) {
        return index < count() ? text(index) : absent;
    }

    public final byte[] bytes(int index) {
        return (byte[]) value(index);
    }

    /** The UTF-8 of a text or JSON document, or a binary string. */
    public Slice slice(int index) {
        return Slice.of(value(index) instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : bytes(index));
    }

    /** Writes an argument, which is of that type, in PostgreSQL's text form. */
    public ByteSink write(int index, SqlType type, ByteSink out) {
        return out.put(type.format(value(index), environment()));
    }

    public final Interval interval(int index) {
        return (Interval) value(index);
    }

    public final List<@Nullable Object> array(int index) {
        return ArrayType.elements(value(index));
    }

    public final ZoneId zone() {
        return environment().timeZone();
    }

    /** The Java values of all arguments, in a new list. */
    public final List<@Nullable Object> asList() {
        List<@Nullable Object> values = new ArrayList<>(count());
        for (int i = 0; i < count(); i++) {
            values.add(nullable(i));
        }
        return values;
    }

    public final boolean hasNull() {
        for (int i = 0; i < count(); i++) {
            if (isNull(i)) {
                return true;
            }
        }
        return false;
    }
}
