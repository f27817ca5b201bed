package io.colonnade.planner.functions;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.time.Interval;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The Java values of one call. The typed accessors are for arguments that are not NULL. */
public record Arguments(Environment environment, @Nullable Object[] values) {
    public int count() {
        return values.length;
    }

    public @Nullable Object nullable(int index) {
        return values[index];
    }

    public Object value(int index) {
        return requireNonNull(values[index]);
    }

    public boolean bool(int index) {
        return (Boolean) value(index);
    }
    /** An integer of any width, a date or a time. */
    public long whole(int index) {
        return (Long) value(index);
    }

    public int integer(int index) {
        return (int) whole(index);
    }

    public double real(int index) {
        return (Double) value(index);
    }

    public BigDecimal decimal(int index) {
        return (BigDecimal) value(index);
    }

    public String text(int index) {
        return (String) value(index);
    }
    /** An argument that may be left out. */
    public String textOr(int index, String absent) {
        return index < values.length ? text(index) : absent;
    }

    public byte[] bytes(int index) {
        return (byte[]) value(index);
    }

    public Interval interval(int index) {
        return (Interval) value(index);
    }

    public List<@Nullable Object> array(int index) {
        return ArrayType.elements(value(index));
    }

    public ZoneId zone() {
        return environment.timeZone();
    }

    /** A view that holds only during the call. */
    public List<@Nullable Object> asList() {
        return Arrays.<@Nullable Object>asList(values);
    }

    public boolean hasNull() {
        for (Object value : values) {
            if (value == null) {
                return true;
            }
        }
        return false;
    }
}
