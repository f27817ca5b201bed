package io.colonnade.planner.types;

import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.planner.types.time.Interval;
import io.colonnade.planner.types.time.Interval.Field;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.Kind;
import java.io.ByteArrayOutputStream;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code interval}, perhaps limited to a range of fields: an {@link Interval}. */
final class IntervalType extends SqlType {
    private final @Nullable Field first;
    private final Field last;
    private final int precision;

    IntervalType(@Nullable Field first, Field last, int precision) {
        super(TypeId.INTERVAL);
        this.first = first;
        this.last = last;
        this.precision = precision;
    }
    /** The type of a name such as {@code interval day to second}. */
    static @Nullable SqlType named(String name, int precision) {
        if (name.equals("interval")) {
            return new IntervalType(null, Field.SECOND, precision);
        }
        Field first = null;
        Field last = null;
        for (Field field : Field.values()) {
            String word = " " + field.name().toLowerCase(Locale.ROOT);
            first = first == null && name.contains(word) ? field : first;
            last = name.endsWith(word) ? field : last;
        }
        return last != null && name.equals(new IntervalType(first, last, NONE).name())
                ? new IntervalType(first, last, precision)
                : null;
    }

    @Override
    public String name() {
        String fields = first == null ? "" : first == last ? " " + first : " " + first + " to " + last;
        return "interval" + fields.toLowerCase(Locale.ROOT) + (precision == NONE ? "" : "(" + precision + ")");
    }

    @Override
    public SqlType base() {
        return Types.INTERVAL;
    }

    @Override
    public int precision() {
        return precision;
    }

    @Override
    boolean hasSameModifiers(SqlType other) {
        return other instanceof IntervalType that
                && first == that.first
                && last == that.last
                && precision == that.precision;
    }

    @Override
    public Kind kind() {
        return Kind.OBJECT;
    }

    @Override
    public Object parse(String text, TimeContext context) {
        return fit(new IntervalReader(text, first, last).read(), false);
    }

    @Override
    public String format(Object value, TimeContext context) {
        return value.toString();
    }

    @Override
    public Object fit(Object value, boolean explicit) {
        Interval span = (Interval) value;
        long micros = span.micros();
        return switch (last) {
            case YEAR -> new Interval(span.months() / 12 * 12, 0, 0);
            case MONTH -> new Interval(span.months(), 0, 0);
            case DAY -> new Interval(span.months(), span.days(), 0);
            case HOUR -> new Interval(span.months(), span.days(), micros - micros % DateTimes.HOUR);
            case MINUTE -> new Interval(span.months(), span.days(), micros - micros % DateTimes.MINUTE);
            case SECOND ->
                precision == NONE
                        ? span
                        : new Interval(span.months(), span.days(), DateTimeType.rounded(micros, precision));
        };
    }

    @Override
    public boolean isPlain() {
        return false;
    }

    @Override
    void writeSortKey(Object value, ByteArrayOutputStream out) {
        Interval span = (Interval) value;
        SortKeys.write(span.wholeDays(), out);
        SortKeys.write(DateTimes.timeOf(span.micros()), out);
    }

    @Override
    public int compare(Object left, Object right) {
        Interval one = (Interval) left;
        Interval other = (Interval) right;
        int byDays = Long.compare(one.wholeDays(), other.wholeDays());
        return byDays != 0 ? byDays : Long.compare(DateTimes.timeOf(one.micros()), DateTimes.timeOf(other.micros()));
    }
}
