package io.colonnade.jdbc.convert;

import io.colonnade.error.SqlState;
import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.TimeContext;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An application's object as a SQL value. With no type, the value is text whose type the statement decides. */
public record Argument(@Nullable SqlType type, Object value) {
    /** An object that the driver made, and so needs no conversion. */
    public interface Own {
        Argument asArgument();
    }

    public static Argument of(Object object) throws SQLException {
        if (object instanceof String || object instanceof Character) {
            return new Argument(Types.VARCHAR, checked(object.toString()));
        }
        if (object instanceof Number number) {
            return ofNumber(number);
        }
        if (object instanceof Boolean) {
            return new Argument(Types.BOOLEAN, object);
        }
        if (object instanceof UUID) {
            return new Argument(Types.UUID, object);
        }
        if (object instanceof byte[] bytes) {
            return new Argument(Types.BYTEA, bytes.clone());
        }
        if (object instanceof LocalDate date) {
            return new Argument(Types.DATE, JavaTimes.day(date));
        }
        if (object instanceof LocalTime time) {
            return new Argument(Types.TIME, JavaTimes.roundedMicros(time.toNanoOfDay()));
        }
        if (object instanceof LocalDateTime time) {
            return new Argument(Types.TIMESTAMP, JavaTimes.timestamp(time));
        }
        if (object instanceof OffsetDateTime time) {
            return new Argument(Types.TIMESTAMPTZ, JavaTimes.instant(time));
        }
        if (object instanceof Date || object instanceof Time || object instanceof Timestamp) {
            return new Argument(null, JavaTimes.text((java.util.Date) object, (Calendar) null));
        }
        if (object instanceof Clob clob) {
            return of(clob.length() == 0 ? "" : clob.getSubString(1, Math.toIntExact(clob.length())));
        }
        if (object instanceof Blob blob) {
            return of(blob.length() == 0 ? new byte[0] : blob.getBytes(1, Math.toIntExact(blob.length())));
        }
        if (object instanceof Own own) {
            return own.asArgument();
        }
        if (object instanceof Array array) {
            return of(array.getArray());
        }
        SqlType element = object.getClass().isArray()
                ? JdbcTypes.ofClass(object.getClass().getComponentType())
                : null;
        if (element == null) {
            throw Errors.of(
                    SqlState.INVALID_PARAMETER_TYPE,
                    "Can't infer the SQL type to use for an instance of "
                            + object.getClass().getName()
                            + ". Use setObject() with an explicit Types value to specify the type to use.");
        }
        return new Argument(Types.arrayOf(element), elements(object, element, TimeContext.UTC));
    }
    /** Whether the object needs no help to find its type, even when it is set as {@code Types.OTHER}. */
    public static boolean hasOwnType(Object object) {
        return object instanceof UUID
                || object instanceof Array
                || object.getClass().isArray()
                || object instanceof Timestamp
                || object instanceof Time
                || object instanceof Date
                || object instanceof LocalTime
                || object instanceof LocalDateTime
                || object instanceof OffsetDateTime;
    }

    private static Argument ofNumber(Number number) {
        if (number instanceof Integer) {
            return new Argument(Types.INTEGER, number.longValue());
        }
        if (number instanceof Long) {
            return new Argument(Types.BIGINT, number);
        }
        if (number instanceof Short || number instanceof Byte) {
            return new Argument(Types.SMALLINT, number.longValue());
        }
        if (number instanceof Double || number instanceof Float) {
            return new Argument(number instanceof Float ? Types.REAL : Types.DOUBLE, number.doubleValue());
        }
        return new Argument(
                Types.NUMERIC,
                number instanceof BigDecimal exact
                        ? NumericType.normalized(exact)
                        : Types.NUMERIC.parse(number.toString(), TimeContext.UTC));
    }
    /** The object as a value of a type that the application chose; with none, as text for the statement to interpret. */
    @SuppressWarnings("JavaUtilDate")
    public static Argument as(Object object, @Nullable SqlType wanted, TimeContext context) throws SQLException {
        if (object.getClass() == java.util.Date.class) {
            return as(new Timestamp(((java.util.Date) object).getTime()), wanted, context);
        }
        if (wanted == null || wanted.category() == TypeId.Category.STRING) {
            boolean ownForm = (wanted == null && object instanceof Timestamp)
                    || object instanceof byte[]
                    || object instanceof Array
                    || object instanceof Clob
                    || object instanceof Object[];
            return new Argument(wanted, ownForm ? of(object).text(context) : checked(object.toString()));
        }
        Argument natural = of(object);
        if (wanted.equals(natural.type)) {
            return natural;
        }
        Object given = object instanceof Boolean truth && wanted.id().isNumber() ? (Object) (truth ? 1 : 0) : object;
        if (wanted == Types.BOOLEAN) {
            return new Argument(wanted, new Cell(Types.TEXT, natural.text(context), context).truth());
        }
        if (given instanceof Number number && wanted.id().isInteger()) {
            BigDecimal exact = (BigDecimal) Types.NUMERIC.parse(number.toString(), context);
            return new Argument(wanted, wanted.parse(exact.toBigInteger().toString(), context));
        }
        return new Argument(
                wanted, wanted.parse(given instanceof Number ? given.toString() : natural.text(context), context));
    }
    /** The Java value of a SQL array, from a Java array of objects or primitives. */
    public static List<@Nullable Object> elements(Object array, SqlType element, TimeContext context)
            throws SQLException {
        List<@Nullable Object> elements = new ArrayList<>();
        for (int i = 0; i < java.lang.reflect.Array.getLength(array); i++) {
            Object next = java.lang.reflect.Array.get(array, i);
            if (next != null && next.getClass().isArray() && !(next instanceof byte[])) {
                throw Errors.unsupported("an array of more than one dimension");
            }
            elements.add(next == null ? null : as(next, element, context).value);
        }
        return ArrayType.valueOf(elements);
    }

    static String checked(String text) {
        return (String) Types.TEXT.parse(text, TimeContext.UTC);
    }

    private String text(TimeContext context) {
        return type == null ? (String) value : type.format(value, context);
    }
}
