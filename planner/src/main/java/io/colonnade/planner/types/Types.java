package io.colonnade.planner.types;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.planner.types.time.Interval;
import java.math.BigDecimal;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The built-in types. */
public final class Types {
    public static final SqlType BOOLEAN = new BooleanType();
    public static final IntegerType SMALLINT = new IntegerType(TypeId.SMALLINT, Short.MIN_VALUE, Short.MAX_VALUE);
    public static final IntegerType INTEGER = new IntegerType(TypeId.INTEGER, Integer.MIN_VALUE, Integer.MAX_VALUE);
    public static final IntegerType BIGINT = new IntegerType(TypeId.BIGINT, Long.MIN_VALUE, Long.MAX_VALUE);
    public static final IntegerType OID = new IntegerType(TypeId.OID, 0, 0xFFFF_FFFFL);
    public static final FloatType REAL = new FloatType(TypeId.REAL);
    public static final FloatType DOUBLE = new FloatType(TypeId.DOUBLE);
    /** A numeric whose scale varies by value. */
    public static final NumericType NUMERIC = new NumericType(SqlType.NONE, SqlType.NONE, SqlType.NONE);

    public static final SqlType TEXT = new TextType(TypeId.TEXT, SqlType.NONE);
    public static final SqlType VARCHAR = new TextType(TypeId.VARCHAR, SqlType.NONE);
    /** {@code character} of no declared length, whose values keep whatever padding they came with. */
    public static final SqlType CHAR = new TextType(TypeId.CHAR, SqlType.NONE);
    /** The type at which {@code character} values are compared. */
    public static final SqlType UNPADDED_CHAR = new TextType(TypeId.CHAR, TextType.UNPADDED);

    public static final SqlType BYTEA = new ByteaType();
    public static final SqlType DATE = new DateTimeType(TypeId.DATE, SqlType.NONE);
    public static final SqlType TIME = new DateTimeType(TypeId.TIME, SqlType.NONE);
    public static final SqlType TIMESTAMP = new DateTimeType(TypeId.TIMESTAMP, SqlType.NONE);
    public static final SqlType TIMESTAMPTZ = new DateTimeType(TypeId.TIMESTAMPTZ, SqlType.NONE);
    public static final SqlType INTERVAL = new IntervalType(null, Interval.Field.SECOND, SqlType.NONE);
    public static final SqlType UUID = new UuidType();
    public static final SqlType JSON = new JsonType(TypeId.JSON);
    public static final SqlType JSONB = new JsonType(TypeId.JSONB);
    /** The name of a table or sequence. */
    public static final SqlType REGCLASS = new TextType(TypeId.REGCLASS, SqlType.NONE);
    /** The result of a function that has none: an empty string. */
    public static final SqlType VOID = new TextType(TypeId.VOID, SqlType.NONE);
    /** A quoted literal, NULL or parameter whose type its context will decide: a string. */
    public static final SqlType UNKNOWN = new TextType(TypeId.UNKNOWN, SqlType.NONE);

    private static final int MAX_LENGTH = 10_485_760;
    private static final int MAX_PRECISION = 1000;

    private Types() {}
    /** The types that a column can have, without modifiers. */
    public static List<SqlType> builtIn() {
        return List.of(
                BOOLEAN,
                SMALLINT,
                INTEGER,
                BIGINT,
                OID,
                NUMERIC,
                REAL,
                DOUBLE,
                TEXT,
                VARCHAR,
                CHAR,
                BYTEA,
                DATE,
                TIME,
                TIMESTAMP,
                TIMESTAMPTZ,
                INTERVAL,
                UUID,
                JSON,
                JSONB,
                REGCLASS);
    }

    public static SqlType varchar(int length) {
        return new TextType(TypeId.VARCHAR, within(length, 1, MAX_LENGTH, "length for type varchar"));
    }

    public static SqlType character(int length) {
        return new TextType(TypeId.CHAR, within(length, 1, MAX_LENGTH, "length for type char"));
    }

    public static NumericType numeric(int precision, int scale) {
        return new NumericType(
                within(precision, 1, MAX_PRECISION, "NUMERIC precision"),
                Math.max(0, scale),
                within(scale, -MAX_PRECISION, MAX_PRECISION, "NUMERIC scale"));
    }
    /** A computed numeric of any size, all of whose values are known to have this scale. */
    public static NumericType fixedNumeric(int scale) {
        return new NumericType(SqlType.NONE, scale, scale);
    }
    /** The type of a number that is written with a point or an exponent, or is too wide for a bigint. */
    public static NumericType ofLiteral(BigDecimal value) {
        return fixedNumeric(Math.max(0, value.scale()));
    }
    /** An array of arrays is the same type as an array, as in PostgreSQL. */
    public static SqlType arrayOf(SqlType element) {
        return element.id() == TypeId.ARRAY ? element : new ArrayType(element.id() == TypeId.UNKNOWN ? TEXT : element);
    }
    /**
     * The built-in type of a name in lower case with single spaces, such as {@code double precision} or
     * {@code interval day to second}; null if there is none.
     */
    public static @Nullable SqlType named(String name, List<Integer> modifiers) {
        int count = modifiers.size();
        int first = count == 0 ? SqlType.NONE : modifiers.get(0);
        SqlType type = switch (name) {
            case "numeric", "decimal", "dec" -> count == 0 ? NUMERIC : numeric(first, count > 1 ? modifiers.get(1) : 0);
            case "float" -> count > 0 && within(first, 1, 53, "precision for type float") <= 24 ? REAL : DOUBLE;
            case "varchar", "character varying", "char varying", "national character varying", "nchar varying" ->
                count == 0 ? VARCHAR : varchar(first);
            case "char", "character", "nchar", "national character" -> character(count == 0 ? 1 : first);
            case "bpchar" -> count == 0 ? CHAR : character(first);
            case "time", "time without time zone" -> timeType(TIME, modifiers);
            case "timestamp", "timestamp without time zone" -> timeType(TIMESTAMP, modifiers);
            case "timestamptz", "timestamp with time zone" -> timeType(TIMESTAMPTZ, modifiers);
            default -> name.startsWith("interval") ? IntervalType.named(name, secondDigits(modifiers)) : null;
        };
        int allowed = type == null ? 0 : type.id() == TypeId.NUMERIC ? 2 : 1;
        type = type == null ? withoutModifiers(name) : type;
        if (type != null && count > allowed) {
            throw allowed == 0
                    ? new SqlError(SqlState.SYNTAX_ERROR, "type modifier is not allowed for type \"" + name + "\"")
                    : new SqlError(SqlState.INVALID_PARAMETER_VALUE, "invalid type modifier");
        }
        return type;
    }

    private static @Nullable SqlType withoutModifiers(String name) {
        return switch (name) {
            case "boolean", "bool" -> BOOLEAN;
            case "smallint", "int2" -> SMALLINT;
            case "integer", "int", "int4" -> INTEGER;
            case "bigint", "int8" -> BIGINT;
            case "oid" -> OID;
            case "real", "float4" -> REAL;
            case "double precision", "float8" -> DOUBLE;
            case "text", "name" -> TEXT;
            case "bytea" -> BYTEA;
            case "date" -> DATE;
            case "uuid" -> UUID;
            case "json" -> JSON;
            case "jsonb" -> JSONB;
            case "regclass" -> REGCLASS;
            case "timetz",
                    "time with time zone",
                    "money",
                    "bit",
                    "varbit",
                    "bit varying",
                    "xml",
                    "inet",
                    "cidr",
                    "macaddr",
                    "point",
                    "tsvector",
                    "tsquery",
                    "jsonpath",
                    "int4range",
                    "int8range",
                    "numrange",
                    "daterange",
                    "tsrange",
                    "tstzrange",
                    "regtype",
                    "regproc" -> throw SqlError.unsupported("type " + name);
            default -> null;
        };
    }

    private static SqlType timeType(SqlType base, List<Integer> modifiers) {
        return modifiers.isEmpty() ? base : new DateTimeType(base.id(), secondDigits(modifiers));
    }

    private static int secondDigits(List<Integer> modifiers) {
        return modifiers.isEmpty()
                ? SqlType.NONE
                : Math.min(DateTimes.SECOND_DIGITS, within(modifiers.get(0), 0, Integer.MAX_VALUE, "precision"));
    }

    private static int within(int value, int least, int most, String what) {
        if (value < least || value > most) {
            throw new SqlError(
                    SqlState.INVALID_PARAMETER_VALUE,
                    what + " " + value + " must be between " + least + " and " + most);
        }
        return value;
    }
}
