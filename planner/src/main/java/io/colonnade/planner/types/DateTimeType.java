package io.colonnade.planner.types;

import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.planner.types.time.TimeZones;
import io.colonnade.storage.vector.Kind;
import java.time.LocalDate;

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
        long number = (Long) value;
        if (!DateTimes.isFinite(number)) {
            return number < 0 ? "-infinity" : "infinity";
        }
        StringBuilder out = new StringBuilder(32);
        if (id() == TypeId.TIME) {
            return DateTimes.appendClock(out, number).toString();
        }
        int offset = id() == TypeId.TIMESTAMPTZ ? DateTimes.offset(number, context.timeZone()) : 0;
        long local = number + offset * DateTimes.SECOND;
        LocalDate date = LocalDate.ofEpochDay(id() == TypeId.DATE ? number : DateTimes.dayOf(local));
        DateTimes.appendPadded(out, date.getYear() > 0 ? date.getYear() : 1 - date.getYear(), 4)
                .append('-');
        DateTimes.appendPadded(out, date.getMonthValue(), 2).append('-');
        DateTimes.appendPadded(out, date.getDayOfMonth(), 2);
        if (id() != TypeId.DATE) {
            DateTimes.appendClock(out.append(' '), DateTimes.timeOf(local));
        }
        if (id() == TypeId.TIMESTAMPTZ) {
            out.append(TimeZones.offsetText(offset));
        }
        return out.append(date.getYear() > 0 ? "" : " BC").toString();
    }
    /** Rounds microseconds to some digits after the seconds' point, halves away from zero. */
    static long rounded(long micros, int digits) {
        return NumericType.rescale(
                NumericType.rescale(micros, DateTimes.SECOND_DIGITS, digits), digits, DateTimes.SECOND_DIGITS);
    }
}
