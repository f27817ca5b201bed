package io.colonnade.planner.functions;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.IntegerType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TextType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.TypeId.Category;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.planner.types.time.Interval;
import io.colonnade.planner.types.time.TimeContext;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** What each cast does to a Java value. */
public final class Conversions {
    private Conversions() {}
    /** Applies a cast that {@link Casts} allows. */
    public static @Nullable Object convert(
            Object value, SqlType from, SqlType to, boolean explicit, Environment environment) {
        Object converted = toBase(value, from, to, explicit, environment);
        return converted == null ? null : to.fit(converted, explicit);
    }
    /** The value as a cast to text gives it. */
    public static String toText(Object value, SqlType from, TimeContext context) {
        return switch (from.id()) {
            case BOOLEAN -> value.toString();
            case CHAR -> TextType.withoutPadding((String) value);
            default -> from.format(value, context);
        };
    }

    private static @Nullable Object toBase(
            Object value, SqlType from, SqlType to, boolean explicit, Environment environment) {
        if (from.id() == TypeId.ARRAY && to.id() == TypeId.ARRAY) {
            return ArrayType.map(
                    value, next -> requireNonNull(convert(next, from.element(), to.element(), explicit, environment)));
        }
        if (from.id() == to.id()) {
            return value;
        }
        if (to.category() == Category.STRING) {
            return toText(value, from, environment);
        }
        if (to.id() == TypeId.REGCLASS) {
            return environment.relationName(value instanceof Long id ? id : relationId((String) value, environment));
        }
        if (from.category() == Category.STRING || from.id() == TypeId.UNKNOWN || from.id() == TypeId.JSON) {
            return to.base().parse((String) value, environment);
        }
        return switch (from.id()) {
            case BOOLEAN -> (Boolean) value ? 1L : 0L;
            case REGCLASS -> relationId((String) value, environment);
            case JSONB -> fromJsonb((String) value, to, environment);
            case DATE -> fromLocal(DateTimes.startOf((Long) value), to, environment);
            case TIMESTAMP -> fromLocal((Long) value, to, environment);
            case TIMESTAMPTZ -> fromLocal(DateTimes.toLocal((Long) value, environment.timeZone()), to, environment);
            case TIME -> new Interval(0, 0, (Long) value);
            case INTERVAL -> DateTimes.timeOf(((Interval) value).micros());
            default -> to.id() == TypeId.BOOLEAN ? (Object) ((Long) value != 0) : toNumber((Number) value, from, to);
        };
    }

    private static long relationId(String name, Environment environment) {
        Long id = environment.relationId(name);
        if (id == null) {
            throw new SqlError(SqlState.UNDEFINED_TABLE, "relation \"" + name + "\" does not exist");
        }
        return id;
    }

    private static Object fromJsonb(String json, SqlType to, TimeContext context) {
        if (to.id() == TypeId.JSON) {
            return json;
        }
        char first = json.charAt(0);
        if (to.id() == TypeId.BOOLEAN ? first != 't' && first != 'f' : first != '-' && !Character.isDigit(first)) {
            throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "cannot cast this jsonb value to type " + to.base());
        }
        return to.id() == TypeId.BOOLEAN ? to.parse(json, context) : toNumber(new BigDecimal(json), Types.NUMERIC, to);
    }

    private static @Nullable Object fromLocal(long timestamp, SqlType to, TimeContext context) {
        return switch (to.id()) {
            case DATE -> DateTimes.dayOf(timestamp);
            case TIME -> DateTimes.isFinite(timestamp) ? (Object) DateTimes.timeOf(timestamp) : null;
            case TIMESTAMPTZ -> DateTimes.toInstant(timestamp, context.timeZone());
            default -> timestamp;
        };
    }

    private static Object toNumber(Number value, SqlType from, SqlType to) {
        if (to instanceof IntegerType integer) {
            return integer.checked(toWhole(value, integer));
        }
        if (to instanceof FloatType floating) {
            boolean zero = value instanceof BigDecimal exact ? exact.signum() == 0 : value.doubleValue() == 0;
            double nearest = to.id() == TypeId.REAL ? value.floatValue() : value.doubleValue();
            return floating.checked(nearest, value instanceof Double given && given.isInfinite(), zero);
        }
        if (value instanceof Double number) {
            if (!Double.isFinite(number)) {
                throw NumericType.notFinite();
            }
            MathContext digits = new MathContext(((FloatType) from).reliableDigits(), RoundingMode.HALF_EVEN);
            return NumericType.normalized(new BigDecimal(number).round(digits).stripTrailingZeros());
        }
        return value instanceof Long whole ? BigDecimal.valueOf(whole) : value;
    }

    private static long toWhole(Number value, IntegerType to) {
        if (value instanceof BigDecimal exact) {
            try {
                return exact.setScale(0, RoundingMode.HALF_UP).longValueExact();
            } catch (ArithmeticException e) {
                throw to.outOfRange();
            }
        }
        if (value instanceof Double number) {
            if (!(number >= -0x1p63 && number < 0x1p63)) {
                throw to.outOfRange();
            }
            return (long) Math.rint(number);
        }
        return value.longValue();
    }
}
