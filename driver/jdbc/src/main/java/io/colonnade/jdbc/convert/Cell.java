package io.colonnade.jdbc.convert;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.IntegerType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.planner.types.time.TimeContext;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/** A value that is not NULL, on its way to a Java type other than its own. */
public record Cell(SqlType type, Object value, TimeContext context) {
    private static final TimeZone UTC = new java.util.SimpleTimeZone(0, "UTC");

    public String text() {
        return type.format(value, context);
    }

    public boolean truth() throws SQLException {
        if (value instanceof Boolean truth) {
            return truth;
        }
        return switch (text().trim().toLowerCase(Locale.ROOT)) {
            case "1", "true", "t", "yes", "y", "on" -> true;
            case "0", "false", "f", "no", "n", "off" -> false;
            default -> throw Errors.of(SqlState.CANNOT_COERCE, "Cannot cast to boolean: \"" + text() + "\"");
        };
    }

    public BigDecimal exact(String javaType) throws SQLException {
        if (value instanceof BigDecimal exact) {
            return exact;
        }
        try {
            return type instanceof IntegerType ? BigDecimal.valueOf((Long) value) : new BigDecimal(text().trim());
        } catch (NumberFormatException e) {
            throw badValue(javaType);
        }
    }

    public long whole(String javaType) throws SQLException {
        BigDecimal exact = exact(javaType);
        long wholeDigits = (long) exact.precision() - exact.scale();
        if (wholeDigits <= 0 || exact.signum() == 0) {
            return 0;
        }
        if (wholeDigits > NumericType.LONG_DIGITS + 1 || exact.toBigInteger().bitLength() >= Long.SIZE) {
            throw badValue(javaType);
        }
        return exact.longValue();
    }

    public double approximate() throws SQLException {
        if (type.id().isNumber()) {
            return ((Number) value).doubleValue();
        }
        try {
            return Double.parseDouble(text());
        } catch (NumberFormatException e) {
            throw badValue("double");
        }
    }
    /** The date and time that a zone's calendar shows for the value. A time alone is on the first day of 1970. */
    public long local(TimeZone zone) throws SQLException {
        try {
            return switch (type.id()) {
                case DATE -> DateTimes.startOf((Long) value);
                case TIME, TIMESTAMP -> (Long) value;
                case TIMESTAMPTZ ->
                    DateTimes.isFinite((Long) value)
                            ? (Long) value + zone.getOffset((Long) value / 1000) * 1000L
                            : (Long) value;
                default -> parsed(zone).local(zone);
            };
        } catch (SqlError e) {
            throw Errors.of(SqlState.INVALID_DATETIME_FORMAT, "Bad value for type timestamp/date/time: " + text());
        }
    }

    private Cell parsed(TimeZone zone) {
        String text = text().trim();
        SqlType guess = text.indexOf(':') == 2 ? Types.TIME : Types.TIMESTAMPTZ;
        TimeContext inZone = new TimeContext() {
            @Override
            public ZoneId timeZone() {
                return zone.toZoneId();
            }

            @Override
            public long transactionTime() {
                return context.transactionTime();
            }
        };
        return new Cell(guess, guess.parse(text, inZone), context);
    }

    public Time time(TimeZone zone) throws SQLException {
        TimeZone clocks = type.id() == TypeId.TIMESTAMPTZ ? UTC : zone;
        long local = local(clocks);
        if (!DateTimes.isFinite(local)) {
            throw Errors.of(SqlState.INVALID_DATETIME_FORMAT, "An infinite value has no time of day.");
        }
        return new Time(JavaTimes.millis(DateTimes.timeOf(local), clocks));
    }

    public Timestamp timestamp(TimeZone zone) throws SQLException {
        return type.id() == TypeId.TIMESTAMPTZ
                ? JavaTimes.sqlTimestamp((Long) value, UTC)
                : JavaTimes.sqlTimestamp(local(zone), zone);
    }
    /** What {@code getObject} gives for a class other than the type's default. */
    @SuppressWarnings("JavaUtilDate")
    public Object as(Class<?> wanted, TimeZone zone) throws SQLException {
        TypeId id = type.id();
        boolean timestamp = id == TypeId.TIMESTAMP || id == TypeId.TIMESTAMPTZ;
        if (wanted == LocalDate.class && (id == TypeId.DATE || id == TypeId.TIMESTAMP)) {
            return JavaTimes.localDate(id == TypeId.DATE ? (Long) value : DateTimes.dayOf((Long) value));
        }
        if (wanted == LocalTime.class && id == TypeId.TIME) {
            return JavaTimes.localTime((Long) value);
        }
        if (wanted == LocalDateTime.class && id == TypeId.TIMESTAMP) {
            return JavaTimes.localDateTime((Long) value);
        }
        if (wanted == OffsetDateTime.class && timestamp) {
            return JavaTimes.offsetDateTime((Long) value);
        }
        if (wanted == java.util.Date.class && timestamp) {
            return new java.util.Date(timestamp(zone).getTime());
        }
        if (wanted == Calendar.class && timestamp) {
            Calendar calendar = new GregorianCalendar(zone);
            calendar.setTime(timestamp(zone));
            return calendar;
        }
        if (wanted == Short.class && id == TypeId.SMALLINT) {
            return ((Long) value).shortValue();
        }
        if (wanted == BigInteger.class && id == TypeId.BIGINT) {
            return BigInteger.valueOf((Long) value);
        }
        throw notConvertible(wanted);
    }

    public SQLException badValue(String javaType) {
        return Errors.of(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "Bad value for type " + javaType + " : " + text());
    }

    public SQLException notConvertible(Class<?> wanted) {
        return Errors.of(
                SqlState.INVALID_PARAMETER_VALUE,
                "conversion to " + wanted + " from " + type.catalogName() + " not supported");
    }
}
