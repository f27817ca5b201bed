package io.colonnade.formats.values;

import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.planner.types.time.Interval;
import io.colonnade.storage.vector.LongVector;
import java.util.function.LongUnaryOperator;

/**
 * Dates and times as files count them. What is finer than a microsecond is dropped. Neither format has infinities, so
 * as in DuckDB the largest number and its negative stand for them.
 */
public final class Times {
    public static final long MILLIS = 1000;
    public static final long MICROS = 1_000_000;
    public static final long NANOS = 1_000_000_000;

    public static final Conversion DAYS = within(Types.DATE, Integer.MAX_VALUE, DateTimes::checkedDate);
    public static final Conversion DAYS_AS_MILLIS = Conversion.ofLongs(
            Types.DATE, millis -> DateTimes.checkedDate(Math.floorDiv(millis, DateTimes.DAY / MILLIS)));

    private Times() {}

    public static Conversion timestamps(long perSecond, boolean zoned) {
        SqlType type = zoned ? Types.TIMESTAMPTZ : Types.TIMESTAMP;
        return perSecond == MICROS
                ? within(type, Long.MAX_VALUE, DateTimes::checkedTimestamp)
                : Conversion.ofLongs(
                        type,
                        count -> perSecond != NANOS && infinite(count, Long.MAX_VALUE)
                                ? infinity(count)
                                : DateTimes.checkedTimestamp(micros(count, perSecond)));
    }

    public static Conversion times(long perSecond) {
        return Conversion.ofLongs(Types.TIME, count -> {
            long micros = micros(count, perSecond);
            if (micros < 0 || micros > DateTimes.DAY) {
                throw DateTimes.outOfRange("time");
            }
            return micros;
        });
    }

    public static Conversion durations(long perSecond) {
        return intervals(
                count -> Interval.of(0, 0, perSecond == NANOS ? count / (NANOS / MICROS) : micros(count, perSecond)));
    }

    public static Conversion intervals(java.util.function.LongFunction<Interval> interval) {
        return new Conversion(
                Types.INTERVAL, raw -> Conversion.each(raw, Types.INTERVAL, count -> interval.apply((Long) count)));
    }

    /** What a file holds for a date or timestamp, in a number whose largest value is {@code largest}. */
    static long stored(long physical, long largest) {
        return Math.max(-largest, Math.min(largest, physical));
    }

    /** Values that the file counts as we do, so that checking the extremes is enough. */
    private static Conversion within(SqlType type, long largest, LongUnaryOperator check) {
        return new Conversion(type, raw -> {
            LongVector values = ((LongVector) raw).measured();
            if (infinite(values.low(), largest) || infinite(values.high(), largest)) {
                return Conversion.mapped(
                                values, count -> infinite(count, largest) ? infinity(count) : check.applyAsLong(count))
                        .measured();
            }
            return new LongVector(
                    values.values(),
                    values.size(),
                    values.validity(),
                    check.applyAsLong(values.low()),
                    check.applyAsLong(values.high()));
        });
    }

    private static boolean infinite(long count, long largest) {
        return count == largest || count == -largest;
    }

    private static long infinity(long sign) {
        return sign < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    private static long micros(long count, long perSecond) {
        return perSecond == NANOS
                ? Math.floorDiv(count, NANOS / MICROS)
                : Math.multiplyExact(count, MICROS / perSecond);
    }
}
