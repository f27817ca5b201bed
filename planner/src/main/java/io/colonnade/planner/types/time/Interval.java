package io.colonnade.planner.types.time;

import io.colonnade.storage.vector.ByteSink;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The Java value of an interval. Its three parts are apart because months and days vary in length. */
public record Interval(int months, int days, long micros) {
    public static final Interval ZERO = new Interval(0, 0, 0);
    /** What a month counts for wherever no calendar is at hand. */
    public static final int DAYS_PER_MONTH = 30;
    /** The units that an interval type can be limited to. */
    public enum Field {
        YEAR,
        MONTH,
        DAY,
        HOUR,
        MINUTE,
        SECOND
    }
    /** Checks that the parts are within range. */
    public static Interval of(long months, long days, long micros) {
        if (months != (int) months || days != (int) days || micros == Long.MIN_VALUE) {
            throw DateTimes.outOfRange("interval");
        }
        return new Interval((int) months, (int) days, micros);
    }

    public Interval plus(Interval other) {
        try {
            return of((long) months + other.months, (long) days + other.days, Math.addExact(micros, other.micros));
        } catch (ArithmeticException e) {
            throw DateTimes.outOfRange("interval");
        }
    }

    public Interval negated() {
        return of(-(long) months, -(long) days, -micros);
    }
    /** Multiplies or divides each part. The fractions of months and days flow down into the smaller parts. */
    public Interval scaled(DoubleUnaryOperator scaling) {
        double newMonths = scaling.applyAsDouble(months);
        double newDays = scaling.applyAsDouble(days);
        double spareDays = toMicroPrecision(fraction(newMonths) * DAYS_PER_MONTH);
        double spareSeconds = toMicroPrecision((fraction(newDays) + fraction(spareDays)) * 86_400);
        long moreDays = (long) (spareSeconds / 86_400);
        double newMicros = Math.rint(
                scaling.applyAsDouble((double) micros) + (spareSeconds - moreDays * 86_400.0) * DateTimes.SECOND);
        if (!(Math.abs(newMicros) < 0x1p63 && Math.abs(newDays) < 0x1p31)) {
            throw DateTimes.outOfRange("interval");
        }
        return of((long) newMonths, (long) newDays + (long) spareDays + moreDays, (long) newMicros);
    }

    /** Many times quicker than a remainder of doubles. What is too large for a long is out of range anyway. */
    private static double fraction(double value) {
        return value - (double) (long) value;
    }

    private static double toMicroPrecision(double value) {
        return Math.rint(value * DateTimes.SECOND) / DateTimes.SECOND;
    }
    /** The length in whole days, by which intervals compare first. */
    public long wholeDays() {
        return (long) months * DAYS_PER_MONTH + days + Math.floorDiv(micros, DateTimes.DAY);
    }
    // Written out because a record's own methods are slow to link in a new JVM.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Interval that && months == that.months && days == that.days && micros == that.micros;
    }

    @Override
    public int hashCode() {
        return 31 * (31 * months + days) + Long.hashCode(micros);
    }
    /** PostgreSQL's text form. */
    @Override
    public String toString() {
        StringBuilder out = new StringBuilder();
        long[] parts = {months / 12, months % 12, days};
        String[] units = {" year", " mon", " day"};
        boolean afterNegative = false;
        for (int i = 0; i < parts.length; i++) {
            if (parts[i] != 0) {
                out.append(afterNegative && parts[i] > 0 ? "+" : "")
                        .append(parts[i])
                        .append(units[i])
                        .append(parts[i] == 1 ? " " : "s ");
                afterNegative = parts[i] < 0;
            }
        }
        if (micros != 0 || out.isEmpty()) {
            out.append(micros < 0 ? "-" : afterNegative ? "+" : "")
                    .append(DateTimes.writeClock(Math.abs(micros), new ByteSink())
                            .text());
        }
        return out.toString().trim();
    }
}
