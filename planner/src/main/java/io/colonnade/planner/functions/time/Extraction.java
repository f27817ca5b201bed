package io.colonnade.planner.functions.time;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.Kernel.Body;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.ScalarFunction.Trait;
import io.colonnade.planner.functions.Volatility;
import io.colonnade.planner.functions.number.Decimals;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.planner.types.time.Interval;
import io.colonnade.planner.types.time.TimeField;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One field of one type of date, time or interval, as an unscaled number. */
public final class Extraction {
    /** What the name of a {@link #function} has before that of its field. */
    public static final String PREFIX = "extract ";

    private static final long SECONDS_PER_DAY = 86_400;
    private static final long SECONDS_PER_YEAR = 31_557_600;

    private final TimeField field;
    private final TypeId source;

    Extraction(String name, SqlType type) {
        field = fieldNamed(name, type);
        source = type.id();
        boolean clock = field.isAtMost(TimeField.HOUR);
        boolean zone = !field.isAtMost(TimeField.EPOCH);
        boolean applies = field == TimeField.EPOCH
                || switch (source) {
                    case DATE -> !clock && !zone;
                    case TIME -> clock;
                    case TIMESTAMP -> !zone;
                    case INTERVAL -> field.isAtMost(TimeField.MILLENNIUM) && field != TimeField.WEEK;
                    default -> true;
                };
        if (!applies) {
            throw unsupported(name, type);
        }
    }

    static TimeField fieldNamed(String name, SqlType type) {
        TimeField field = TimeField.find(name);
        if (field == null) {
            throw new SqlError(
                    SqlState.INVALID_PARAMETER_VALUE, "unit \"" + name + "\" not recognized for type " + type.base());
        }
        return field;
    }

    static SqlError unsupported(String name, SqlType type) {
        return new SqlError(
                SqlState.FEATURE_NOT_SUPPORTED, "unit \"" + name + "\" not supported for type " + type.base());
    }
    /** {@code EXTRACT} of a field that the statement names: a function of the value alone, with a fixed scale. */
    public static ScalarFunction function(String name, SqlType type) {
        Extraction extraction = new Extraction(name, type);
        TimeField field = extraction.field;
        boolean zoned = type.id() == TypeId.TIMESTAMPTZ;
        boolean fractionalDays = field == TimeField.JULIAN && type.id() != TypeId.DATE;
        Kernel kernel = (Body) a -> extraction.of(a.value(0), a.zone());
        Trait trait = Trait.NONE;
        if (zoned && !fractionalDays) {
            Body wide = (Body) kernel;
            kernel = new Kernel.Preparing(
                    0,
                    session -> new Kernel.Widening(
                            (Kernel.LongUnary) value -> extraction.unscaled(value, session.zone()), wide),
                    wide);
        } else if (!fractionalDays && type.id() != TypeId.INTERVAL) {
            Kernel.LongUnary fast = field == TimeField.YEAR && type.id() == TypeId.DATE
                    ? day -> year(finite(day))
                    : value -> extraction.unscaled(finite(value), 0);
            // An infinite value has no month or day: the boxed form can say NULL.
            kernel = new Kernel.Widening(fast, (Body) kernel);
            trait = field == TimeField.YEAR ? Trait.INCREASING : Trait.NONE;
        }
        return new ScalarFunction(
                PREFIX + field.name().toLowerCase(Locale.ROOT),
                List.of(type),
                fractionalDays ? Types.NUMERIC : Types.fixedNumeric(extraction.scale()),
                zoned ? Volatility.STABLE : Volatility.IMMUTABLE,
                true,
                trait,
                kernel);
    }

    private static long finite(long value) {
        if (!DateTimes.isFinite(value)) {
            throw new ArithmeticException();
        }
        return value;
    }

    @Nullable
    BigDecimal of(Object value, ZoneId zone) {
        if (value instanceof Interval span) {
            return field == TimeField.EPOCH ? seconds(span) : BigDecimal.valueOf(unscaled(span), scale());
        }
        long point = (Long) value;
        if (!DateTimes.isFinite(point)) {
            if (grows()) {
                throw NumericType.notFinite();
            }
            return null;
        }
        int offset = source == TypeId.TIMESTAMPTZ ? DateTimes.offset(point, zone) : 0;
        BigDecimal result = BigDecimal.valueOf(unscaled(point, offset), scale());
        if (field == TimeField.JULIAN && source != TypeId.DATE) {
            return result.add(Decimals.divide(
                    BigDecimal.valueOf(DateTimes.timeOf(point + offset * DateTimes.SECOND)),
                    BigDecimal.valueOf(DateTimes.DAY)));
        }
        return result;
    }

    @Nullable
    Double approximate(Object value, ZoneId zone) {
        if (value instanceof Long point && !DateTimes.isFinite(point) && grows()) {
            return point * Double.POSITIVE_INFINITY;
        }
        BigDecimal exact = of(value, zone);
        return exact == null ? null : exact.doubleValue();
    }

    /** The same on physical values. Throws {@link ArithmeticException} where that would not be exact. */
    long approximately(long value, ZoneId zone) {
        long unscaled = unscaled(value, zone);
        if (field == TimeField.JULIAN || Math.abs(unscaled) > 1L << 53) {
            throw new ArithmeticException();
        }
        return FloatType.toPhysical((double) unscaled / (double) NumericType.powerOfTen(scale()));
    }

    private boolean grows() {
        return switch (field) {
            case YEAR, DECADE, CENTURY, MILLENNIUM, ISOYEAR, JULIAN, EPOCH -> true;
            default -> false;
        };
    }

    private int scale() {
        return field == TimeField.MILLISECOND
                ? 3
                : field == TimeField.SECOND || (field == TimeField.EPOCH && source != TypeId.DATE)
                        ? DateTimes.SECOND_DIGITS
                        : 0;
    }

    private static long year(long day) {
        return withoutYearZero(DateTimes.yearOf(day));
    }

    private static long withoutYearZero(long year) {
        return year > 0 ? year : year - 1;
    }

    /** Throws {@link ArithmeticException} for an infinity. */
    private long unscaled(long value, ZoneId zone) {
        return unscaled(finite(value), source == TypeId.TIMESTAMPTZ ? DateTimes.offset(value, zone) : 0);
    }

    private long unscaled(long value, int offset) {
        long local = value + offset * DateTimes.SECOND;
        long day = source == TypeId.DATE ? value : DateTimes.dayOf(local);
        return switch (field) {
            case MICROSECOND, MILLISECOND, SECOND, MINUTE, HOUR ->
                ofClock(source == TypeId.TIME ? value : DateTimes.timeOf(local));
            case DAY -> DateTimes.dayOfMonth(day);
            case WEEK -> LocalDate.ofEpochDay(day).get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case MONTH -> DateTimes.monthOf(day);
            case QUARTER -> (DateTimes.monthOf(day) + 2) / 3;
            case YEAR -> year(day);
            case DECADE -> Math.floorDiv(DateTimes.yearOf(day), 10);
            case CENTURY -> withoutYearZero(Math.floorDiv(DateTimes.yearOf(day) + 99, 100));
            case MILLENNIUM -> withoutYearZero(Math.floorDiv(DateTimes.yearOf(day) + 999, 1000));
            case DOW -> Math.floorMod(day + 4, 7);
            case ISODOW -> Math.floorMod(day + 3, 7) + 1L;
            case DOY -> LocalDate.ofEpochDay(day).getDayOfYear();
            case ISOYEAR -> withoutYearZero(LocalDate.ofEpochDay(day).get(IsoFields.WEEK_BASED_YEAR));
            case JULIAN -> day - DateTimes.FIRST_DAY;
            case EPOCH -> source == TypeId.DATE ? value * SECONDS_PER_DAY : value;
            case TIMEZONE -> offset;
            case TIMEZONE_HOUR -> offset / 3600;
            case TIMEZONE_MINUTE -> offset / 60 % 60;
        };
    }

    private long unscaled(Interval span) {
        return switch (field) {
            case DAY -> span.days();
            case MONTH -> span.months() % 12;
            case QUARTER -> span.months() % 12 / 3 + 1L;
            case YEAR, DECADE, CENTURY, MILLENNIUM -> span.months() / field.months();
            default -> ofClock(span.micros());
        };
    }

    private long ofClock(long micros) {
        return field == TimeField.HOUR
                ? micros / DateTimes.HOUR
                : field == TimeField.MINUTE ? micros / DateTimes.MINUTE % 60 : micros % DateTimes.MINUTE;
    }

    private static BigDecimal seconds(Interval span) {
        long days = (long) (span.months() % 12) * Interval.DAYS_PER_MONTH + span.days();
        return BigDecimal.valueOf(span.months() / 12 * SECONDS_PER_YEAR + days * SECONDS_PER_DAY)
                .add(BigDecimal.valueOf(span.micros(), DateTimes.SECOND_DIGITS));
    }
}
