package io.colonnade.planner.functions.time;

import static io.colonnade.planner.types.Types.DATE;
import static io.colonnade.planner.types.Types.DOUBLE;
import static io.colonnade.planner.types.Types.INTEGER;
import static io.colonnade.planner.types.Types.INTERVAL;
import static io.colonnade.planner.types.Types.TIME;
import static io.colonnade.planner.types.Types.TIMESTAMP;
import static io.colonnade.planner.types.Types.TIMESTAMPTZ;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.CallSite;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.Kernel.Body;
import io.colonnade.planner.functions.Kernel.LongBinary;
import io.colonnade.planner.functions.Kernel.LongUnary;
import io.colonnade.planner.functions.Overload;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.Volatility;
import io.colonnade.planner.functions.number.Decimals;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.planner.types.time.Interval;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;

/** The arithmetic operators on dates, times and intervals. */
public enum TimeArithmetic implements Overload.Specializer {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE;

    public void declare(Declarations f) {
        if (this == ADD || this == SUBTRACT) {
            shifting(f, DATE, INTEGER, DATE);
            shifting(f, DATE, INTERVAL, TIMESTAMP);
            shifting(f, TIMESTAMP, INTERVAL, TIMESTAMP);
            shifting(f, TIMESTAMPTZ, INTERVAL, TIMESTAMPTZ);
            shifting(f, TIME, INTERVAL, TIME);
            f.takes(INTERVAL, INTERVAL).specialized(INTERVAL, this);
        } else {
            shifting(f, INTERVAL, DOUBLE, INTERVAL);
        }
        if (this == ADD) {
            shifting(f, DATE, TIME, TIMESTAMP);
        }
        if (this == SUBTRACT) {
            f.takes(INTERVAL).specialized(INTERVAL, this);
            f.takes(DATE, DATE).specialized(INTEGER, this);
            for (SqlType type : List.of(TIME, TIMESTAMP, TIMESTAMPTZ)) {
                f.takes(type, type).specialized(INTERVAL, this);
            }
        }
    }

    private void shifting(Declarations f, SqlType point, SqlType amount, SqlType result) {
        dependingOnZone(f.takes(point, amount), result).specialized(result, this);
        if (this == ADD || this == MULTIPLY) {
            dependingOnZone(f.takes(amount, point), result).specialized(result, this);
        }
    }

    private static Overload dependingOnZone(Overload overload, SqlType result) {
        return result == TIMESTAMPTZ ? overload.stable() : overload;
    }

    @Override
    public ScalarFunction specialize(CallSite call) {
        if (call.result() == INTERVAL) {
            return call.runs(givingInterval(call));
        }
        if (call.result() == INTEGER) {
            return call.runs((LongBinary) (left, right) -> finite(left, "dates") - finite(right, "dates"));
        }
        long sign = this == ADD ? 1 : -1;
        if (call.result() == DATE) {
            return call.runs(
                    call.type(0) == DATE
                            ? (LongBinary) (date, days) -> plusDays(date, sign * days)
                            : (LongBinary) (days, date) -> plusDays(date, days));
        }
        int point = call.type(0) == INTERVAL || call.type(1) == DATE ? 1 : 0;
        if (call.type(1 - point) == TIME) {
            return call.does(a -> plus(DateTimes.startOf(a.whole(point)), new Interval(0, 0, a.whole(1 - point))));
        }
        SqlType type = call.type(point);
        if (type == TIMESTAMPTZ) {
            return call.does(a -> plus(a.whole(point), signed(a.interval(1 - point)), a.zone()));
        }
        Body general = a -> shift(type, a.whole(point), signed(a.interval(1 - point)));
        Kernel.Preparer prepare = constants -> {
            Interval span = signed(constants.interval(1 - point));
            return (LongUnary) value -> shift(type, value, span);
        };
        return call.runs(new Kernel.Preparing(point, prepare, general));
    }

    private Body givingInterval(CallSite call) {
        if (call.count() == 1) {
            return a -> a.interval(0).negated();
        }
        if (this == MULTIPLY) {
            int span = call.type(0) == INTERVAL ? 0 : 1;
            return a -> a.interval(span).scaled(part -> part * a.real(1 - span));
        }
        if (this == DIVIDE) {
            return a -> divided(a.interval(0), a.real(1));
        }
        if (call.type(0) == INTERVAL) {
            return a -> a.interval(0).plus(signed(a.interval(1)));
        }
        if (call.type(0) == TIME) {
            return a -> new Interval(0, 0, a.whole(0) - a.whole(1));
        }
        return a -> {
            long micros = microsBetween(a.whole(0), a.whole(1));
            return Interval.of(0, micros / DateTimes.DAY, micros % DateTimes.DAY);
        };
    }

    private static long microsBetween(long later, long earlier) {
        long micros = finite(later, "timestamps") - finite(earlier, "timestamps");
        if (((later ^ earlier) & (later ^ micros)) < 0 || micros == Long.MIN_VALUE) {
            throw DateTimes.outOfRange("interval");
        }
        return micros;
    }

    /** The epoch of the difference of two timestamps, as a numeric with six decimals. */
    public static ScalarFunction secondsBetween(List<SqlType> timestamps, SqlType seconds) {
        return new ScalarFunction(
                "seconds between",
                timestamps,
                seconds,
                Volatility.IMMUTABLE,
                true,
                ScalarFunction.Trait.NONE,
                (LongBinary) TimeArithmetic::microsBetween);
    }

    public static Interval divided(Interval span, double divisor) {
        if (divisor == 0) {
            throw Decimals.divisionByZero();
        }
        return span.scaled(part -> part / divisor);
    }

    private Interval signed(Interval span) {
        return this == SUBTRACT ? span.negated() : span;
    }

    private static long finite(long value, String what) {
        if (!DateTimes.isFinite(value)) {
            throw new SqlError(SqlState.DATETIME_FIELD_OVERFLOW, "cannot subtract infinite " + what);
        }
        return value;
    }

    private static long plusDays(long date, long days) {
        return DateTimes.isFinite(date) ? DateTimes.checkedDate(date + days) : date;
    }

    private static long shift(SqlType type, long value, Interval span) {
        if (type == TIME) {
            return DateTimes.timeOf(value + span.micros() % DateTimes.DAY);
        }
        return plus(type == DATE ? DateTimes.startOf(value) : value, span);
    }

    static long plus(long timestamp, Interval span) {
        if (!DateTimes.isFinite(timestamp)) {
            return timestamp;
        }
        try {
            long day = DateTimes.dayOf(timestamp);
            day = span.months() == 0
                    ? day
                    : LocalDate.ofEpochDay(day).plusMonths(span.months()).toEpochDay();
            return DateTimes.checkedTimestamp(
                    Math.addExact(DateTimes.startOf(day + span.days()) + DateTimes.timeOf(timestamp), span.micros()));
        } catch (ArithmeticException | DateTimeException e) {
            throw DateTimes.outOfRange("timestamp");
        }
    }
    /** Months and days move the zone's calendar, each in turn; the rest is elapsed time. */
    static long plus(long instant, Interval span, ZoneId zone) {
        long moved = instant;
        if (span.months() != 0) {
            moved = DateTimes.toInstant(plus(DateTimes.toLocal(moved, zone), new Interval(span.months(), 0, 0)), zone);
        }
        if (span.days() != 0) {
            moved = DateTimes.toInstant(plus(DateTimes.toLocal(moved, zone), new Interval(0, span.days(), 0)), zone);
        }
        return plus(moved, new Interval(0, 0, span.micros()));
    }
}
