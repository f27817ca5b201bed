package io.colonnade.planner.types;

import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.planner.types.time.TimeZones;
import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.Kind;

/** {@code date}, {@code time} and the two timestamps: a {@code Long}, as {@link DateTimes} describes. */
final class DateTimeType extends SqlType {
    /** PostgreSQL counts from 2000, and so rounds halves away from then. */
    private static final long YEAR_2000 = 10_957 * DateTimes.DAY;

    private final int precision;

    DateTimeType(TypeId id, int precision) {
        super(id);
        this.precision = precision;
    }

    @Override
    public String name() {
        return precision == NONE ? super.name() : super.name().replace(" with", "(" + precision + ") with");
    }

    @Override
    public SqlType base() {
        return precision == NONE
                ? this
                : id() == TypeId.TIME ? Types.TIME : id() == TypeId.TIMESTAMP ? Types.TIMESTAMP : Types.TIMESTAMPTZ;
    }

    @Override
    public int precision() {
        return precision;
    }

    @Override
    public Kind kind() {
        return Kind.LONG;
    }

    @Override
    public Object parse(String text, TimeContext context) {
        return fit(DateTimeReader.read(text, id(), context), false);
    }

    @Override
    public Object fit(Object value, boolean explicit) {
        long micros = (Long) value;
        if (precision == NONE || !DateTimes.isFinite(micros)) {
            return value;
        }
        long origin = id() == TypeId.TIME ? 0 : YEAR_2000;
        return rounded(micros - origin, precision) + origin;
    }

    @Override
    public String format(Object value, TimeContext context) {
        return write((Long) value, context, new ByteSink()).text();
    }

    @Override
    public ByteSink write(long physical, TimeContext context, ByteSink out) {
        if (!DateTimes.isFinite(physical)) {
            return out.put(physical < 0 ? "-infinity" : "infinity");
        } else if (id() == TypeId.TIME) {
            return DateTimes.writeClock(physical, out);
        }
        int offset = id() == TypeId.TIMESTAMPTZ ? DateTimes.offset(physical, context.timeZone()) : 0;
        long local = physical + offset * DateTimes.SECOND;
        long day = id() == TypeId.DATE ? physical : DateTimes.dayOf(local);
        long year = DateTimes.yearOf(day);
        out.putDigits(year > 0 ? year : 1 - year, 4);
        DateTimes.writeField('-', DateTimes.dayOfMonth(day), DateTimes.writeField('-', DateTimes.monthOf(day), out));
        if (id() != TypeId.DATE) {
            DateTimes.writeClock(DateTimes.timeOf(local), out.put(' ', 1));
        }
        if (id() == TypeId.TIMESTAMPTZ) {
            out.put(TimeZones.offsetText(offset));
        }
        return year > 0 ? out : out.put(" BC");
    }
    /** Rounds microseconds to some digits after the seconds' point, halves away from zero. */
    static long rounded(long micros, int digits) {
        return NumericType.rescale(
                NumericType.rescale(micros, DateTimes.SECOND_DIGITS, digits), digits, DateTimes.SECOND_DIGITS);
    }
}
