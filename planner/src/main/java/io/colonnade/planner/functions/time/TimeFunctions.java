package io.colonnade.planner.functions.time;

import static io.colonnade.planner.types.Types.BOOLEAN;
import static io.colonnade.planner.types.Types.DATE;
import static io.colonnade.planner.types.Types.DOUBLE;
import static io.colonnade.planner.types.Types.INTEGER;
import static io.colonnade.planner.types.Types.INTERVAL;
import static io.colonnade.planner.types.Types.NUMERIC;
import static io.colonnade.planner.types.Types.TEXT;
import static io.colonnade.planner.types.Types.TIME;
import static io.colonnade.planner.types.Types.TIMESTAMP;
import static io.colonnade.planner.types.Types.TIMESTAMPTZ;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.Kernel.Body;
import io.colonnade.planner.functions.Kernel.LongUnary;
import io.colonnade.planner.functions.Overload;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.planner.types.time.Interval;
import io.colonnade.planner.types.time.TimeZones;
import java.time.Instant;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;

/** Declares the functions of dates, times and intervals. */
public final class TimeFunctions {
    private TimeFunctions() {}

    public static void declare(Declarations f) {
        declareClocks(f);
        declareFields(f);
        declareConstructors(f);
        declareIntervals(f);
    }

    private static void declareClocks(Declarations f) {
        if (f.named("now current_timestamp transaction_timestamp", "When the transaction began.")) {
            f.takes().stable().returns(TIMESTAMPTZ, a -> a.environment().transactionTime());
        }
        if (f.named("current_date", "The day on which the transaction began.")) {
            f.takes().stable().returns(DATE, a -> DateTimes.dayOf(localNow(a)));
        }
        if (f.named("localtimestamp", "When the transaction began, in the session's time zone.")) {
            f.takes().stable().returns(TIMESTAMP, TimeFunctions::localNow);
        }
        if (f.named("localtime", "The time of day at which the transaction began.")) {
            f.takes().stable().returns(TIME, a -> DateTimes.timeOf(localNow(a)));
        }
        if (f.named("statement_timestamp", "When the statement began.")) {
            f.takes().stable().returns(TIMESTAMPTZ, a -> a.environment().statementTime());
        }
        if (f.named("clock_timestamp", "The time at this very moment.")) {
            f.takes().unrepeatable().returns(TIMESTAMPTZ, a -> DateTimes.micros(Instant.now()));
        }
        if (f.named("timezone", "`AT TIME ZONE`: what a zone's clocks show at a moment, or when they show a time.")) {
            f.takes(TEXT, TIMESTAMPTZ).runs(TIMESTAMP, byName(name -> {
                ZoneId zone = TimeZones.named(name);
                return instant -> DateTimes.toLocal(instant, zone);
            }));
            f.takes(TEXT, TIMESTAMP).runs(TIMESTAMPTZ, byName(name -> {
                ZoneId zone = TimeZones.named(name);
                return local -> DateTimes.toInstant(local, zone);
            }));
            f.takes(INTERVAL, TIMESTAMPTZ)
                    .returns(TIMESTAMP, a -> TimeArithmetic.plus(a.whole(1), offset(a.interval(0))));
            f.takes(INTERVAL, TIMESTAMP)
                    .returns(
                            TIMESTAMPTZ,
                            a -> TimeArithmetic.plus(
                                    a.whole(1), offset(a.interval(0)).negated()));
        }
    }

    private static void declareFields(Declarations f) {
        if (f.named("extract", "`EXTRACT(field FROM value)`: a field such as year, dow or epoch.")) {
            for (SqlType type : List.of(DATE, TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL)) {
                f.takes(TEXT, type)
                        .stable()
                        .returns(NUMERIC, a -> new Extraction(a.text(0), type).of(a.value(1), a.zone()));
            }
        }
        if (f.named("date_part", "Like `extract`, as a floating-point number.")) {
            for (SqlType type : List.of(DATE, TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL)) {
                Overload overload = f.takes(TEXT, type);
                (type == TIMESTAMPTZ ? overload.stable() : overload).runs(DOUBLE, datePart(type));
            }
        }
        if (f.named("date_trunc", "The start of the unit, such as month or hour, that holds the value.")) {
            f.takes(TEXT, TIMESTAMP).runs(TIMESTAMP, byName(name -> new Truncation(name, TIMESTAMP)::of));
            Body zoned = a -> new Truncation(a.text(0), TIMESTAMPTZ).of(a.whole(1), truncationZone(a));
            f.takes(TEXT, TIMESTAMPTZ, TEXT)
                    .optional(1)
                    .stable()
                    .runs(
                            TIMESTAMPTZ,
                            new Kernel.Preparing(
                                    1,
                                    constants -> {
                                        Truncation truncation = new Truncation(constants.text(0), TIMESTAMPTZ);
                                        ZoneId zone = constants.count() > 2 ? truncationZone(constants) : null;
                                        return (LongUnary) instant ->
                                                truncation.of(instant, zone == null ? constants.zone() : zone);
                                    },
                                    zoned));
            f.takes(TEXT, INTERVAL).returns(INTERVAL, a -> new Truncation(a.text(0), INTERVAL).of(a.interval(1)));
        }
        if (f.named("date_bin", "The start of the stride, counted from an origin, that holds the value.")) {
            for (SqlType type : List.of(TIMESTAMP, TIMESTAMPTZ)) {
                f.takes(INTERVAL, type, type).returns(type, a -> bin(a.interval(0), a.whole(1), a.whole(2)));
            }
        }
        if (f.named("isfinite", "Whether the value is not an infinity.")) {
            for (SqlType type : List.of(DATE, TIMESTAMP, TIMESTAMPTZ, INTERVAL)) {
                f.takes(type).returns(BOOLEAN, a -> type == INTERVAL || DateTimes.isFinite(a.whole(0)));
            }
        }
    }

    private static void declareConstructors(Declarations f) {
        if (f.named("make_date", "A date from its year, month and day.")) {
            f.takes(INTEGER, INTEGER, INTEGER).returns(DATE, TimeFunctions::date);
        }
        if (f.named("make_time", "A time from its hour, minute and seconds.")) {
            f.takes(INTEGER, INTEGER, DOUBLE).returns(TIME, a -> time(a, 0));
        }
        if (f.named("make_timestamp", "A timestamp from its fields.")) {
            f.takes(INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, DOUBLE)
                    .returns(TIMESTAMP, a -> DateTimes.startOf(date(a)) + time(a, 3));
        }
        if (f.named("make_timestamptz", "A moment from its fields, in the given zone or the session's.")) {
            f.takes(INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, DOUBLE, TEXT)
                    .optional(1)
                    .stable()
                    .returns(
                            TIMESTAMPTZ,
                            a -> DateTimes.toInstant(
                                    DateTimes.startOf(date(a)) + time(a, 3),
                                    a.count() > 6 ? TimeZones.namedOrOffset(a.text(6)) : a.zone()));
        }
        if (f.named("make_interval", "An interval from years, months, weeks, days, hours, minutes and seconds.")) {
            f.takes(INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, DOUBLE)
                    .optional(7)
                    .returns(INTERVAL, TimeFunctions::interval);
        }
    }

    private static void declareIntervals(Declarations f) {
        if (f.named(
                "age",
                "The years, months, days and time from the second value to the first; with one value, up to today.")) {
            f.takes(TIMESTAMP, TIMESTAMP).returns(INTERVAL, a -> age(a.whole(0), a.whole(1)));
            f.takes(TIMESTAMP).stable().returns(INTERVAL, a -> age(today(a), a.whole(0)));
            f.takes(TIMESTAMPTZ, TIMESTAMPTZ)
                    .stable()
                    .returns(
                            INTERVAL,
                            a -> age(DateTimes.toLocal(a.whole(0), a.zone()), DateTimes.toLocal(a.whole(1), a.zone())));
            f.takes(TIMESTAMPTZ)
                    .stable()
                    .returns(INTERVAL, a -> age(today(a), DateTimes.toLocal(a.whole(0), a.zone())));
        }
        if (f.named("justify_hours", "Turns each 24 hours into a day.")) {
            f.takes(INTERVAL).returns(INTERVAL, a -> justifyHours(a.interval(0)));
        }
        if (f.named("justify_days", "Turns each 30 days into a month.")) {
            f.takes(INTERVAL).returns(INTERVAL, a -> justifyDays(a.interval(0)));
        }
        if (f.named("justify_interval", "Does both, and gives all parts one sign.")) {
            f.takes(INTERVAL).returns(INTERVAL, a -> {
                Interval span = a.interval(0);
                return justifyDays(justifyHours(
                        Interval.of(0, (long) span.months() * Interval.DAYS_PER_MONTH + span.days(), span.micros())));
            });
        }
    }

    /** A function of a unit's or zone's name and a timestamp, which looks the name up once if it is a constant. */
    private static Kernel byName(Function<String, LongUnary> maker) {
        Body general = a -> maker.apply(a.text(0)).apply(a.whole(1));
        return new Kernel.Preparing(1, constants -> maker.apply(constants.text(0)), general);
    }

    /** A date is taken as its midnight. */
    private static Kernel datePart(SqlType type) {
        SqlType source = type == DATE ? TIMESTAMP : type;
        Kernel.Preparer prepare = constants -> {
            Extraction extraction = new Extraction(constants.text(0), source);
            Body wide =
                    a -> extraction.approximate(type == DATE ? DateTimes.startOf(a.whole(0)) : a.value(0), a.zone());
            return type == DATE || type == INTERVAL
                    ? wide
                    : new Kernel.Widening((LongUnary) value -> extraction.approximately(value, constants.zone()), wide);
        };
        Body general = a -> new Extraction(a.text(0), source)
                .approximate(type == DATE ? DateTimes.startOf(a.whole(1)) : a.value(1), a.zone());
        return new Kernel.Preparing(1, prepare, general);
    }

    private static long localNow(Arguments a) {
        return DateTimes.toLocal(a.environment().transactionTime(), a.zone());
    }

    private static long today(Arguments a) {
        return DateTimes.startOf(DateTimes.dayOf(localNow(a)));
    }

    private static ZoneId truncationZone(Arguments a) {
        return a.count() > 2 ? TimeZones.named(a.text(2)) : a.zone();
    }

    private static Interval offset(Interval span) {
        if (span.months() != 0 || span.days() != 0) {
            throw new SqlError(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "interval time zone \"" + span + "\" must not include months or days");
        }
        return span;
    }

    private static long bin(Interval stride, long value, long origin) {
        if (stride.months() != 0) {
            throw SqlError.unsupported("binning into intervals of months or years");
        }
        long micros = TimeArithmetic.plus(0, stride);
        if (micros <= 0) {
            throw new SqlError(SqlState.DATETIME_FIELD_OVERFLOW, "stride must be greater than zero");
        }
        return DateTimes.isFinite(value)
                ? DateTimes.checkedTimestamp(
                        value - Math.floorMod(value % micros - DateTimes.checkedTimestamp(origin) % micros, micros))
                : value;
    }

    private static long date(Arguments a) {
        long year = a.whole(0);
        if (year == 0) {
            throw DateTimes.outOfRange("date field value");
        }
        return DateTimes.day(year < 0 ? year + 1 : year, a.whole(1), a.whole(2));
    }

    private static long time(Arguments a, int first) {
        long hours = a.whole(first);
        long minutes = a.whole(first + 1);
        double seconds = a.real(first + 2);
        long micros =
                hours * DateTimes.HOUR + minutes * DateTimes.MINUTE + (long) Math.rint(seconds * DateTimes.SECOND);
        if (hours < 0 || minutes < 0 || minutes > 59 || !(seconds >= 0 && seconds <= 60) || micros > DateTimes.DAY) {
            throw DateTimes.outOfRange("time field value");
        }
        return micros;
    }

    private static Interval interval(Arguments a) {
        long[] parts = new long[6];
        for (int i = 0; i < Math.min(parts.length, a.count()); i++) {
            parts[i] = a.whole(i);
        }
        Interval whole = Interval.of(
                parts[0] * 12 + parts[1],
                parts[2] * 7 + parts[3],
                parts[4] * DateTimes.HOUR + parts[5] * DateTimes.MINUTE);
        return a.count() > parts.length
                ? whole.plus(new Interval(0, 0, DateTimes.SECOND).scaled(part -> part * a.real(parts.length)))
                : whole;
    }
    /** Subtracts field by field, and borrows days from the month of the earlier value. */
    private static Interval age(long later, long earlier) {
        if (later < earlier) {
            return age(earlier, later).negated();
        }
        long to = DateTimes.dayOf(DateTimes.checkedTimestamp(later));
        long from = DateTimes.dayOf(DateTimes.checkedTimestamp(earlier));
        long micros = DateTimes.timeOf(later) - DateTimes.timeOf(earlier);
        long days = DateTimes.dayOfMonth(to) - DateTimes.dayOfMonth(from) + (micros >> 63);
        long months =
                (DateTimes.yearOf(to) - DateTimes.yearOf(from)) * 12 + DateTimes.monthOf(to) - DateTimes.monthOf(from);
        long borrowed = Month.of(DateTimes.monthOf(from)).length(Year.isLeap(DateTimes.yearOf(from)));
        return Interval.of(months + (days >> 63), days + (borrowed & days >> 63), DateTimes.timeOf(micros));
    }

    private static Interval justifyHours(Interval span) {
        long days = span.days() + span.micros() / DateTimes.DAY;
        long micros = span.micros() % DateTimes.DAY;
        long borrowed = Long.signum(days) == -Long.signum(micros) ? Long.signum(days) : 0;
        return Interval.of(span.months(), days - borrowed, micros + borrowed * DateTimes.DAY);
    }

    private static Interval justifyDays(Interval span) {
        long days = (long) span.months() * Interval.DAYS_PER_MONTH + span.days();
        return Interval.of(days / Interval.DAYS_PER_MONTH, days % Interval.DAYS_PER_MONTH, span.micros());
    }
}
