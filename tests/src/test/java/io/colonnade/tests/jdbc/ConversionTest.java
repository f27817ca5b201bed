package io.colonnade.tests.jdbc;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Calendar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Every getter and setter against every type. docs/jdbc.md lists the differences that are allowed here. */
@SuppressWarnings("JavaUtilDate")
class ConversionTest {
    private static final List<String> VALUES = List.of(
            "true",
            "false",
            "1::int2",
            "0",
            "-300",
            "70000",
            "5000000000",
            "1.50::numeric(6,2)",
            "-0.9",
            "1.0",
            "1e30",
            "1.5::real",
            "0.1::real",
            "-2.75::float8",
            "1e100::float8",
            "'NaN'::float8",
            "'abc'::text",
            "' 12 '::varchar(9)",
            "'1.5'::text",
            "'yes'::text",
            "'é'::char(3)",
            "'2024-03-04 05:06:07'::text",
            "'\\x00ff'::bytea",
            "DATE '2024-02-29'",
            "DATE '1500-01-02'",
            "DATE 'infinity'",
            "TIME '13:14:15.678901'",
            "TIMESTAMP '2024-07-01 23:30:00.123456'",
            "TIMESTAMP '1969-12-31 23:59:59.5'",
            "TIMESTAMP '-infinity'",
            "TIMESTAMPTZ '2024-07-01 23:30:00.5+00'",
            "INTERVAL '1 day 2 hours'",
            "'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid",
            "'{\"a\":1}'::jsonb",
            "'[1]'::json",
            "'glad'::mood",
            "ARRAY[1, NULL]",
            "ARRAY['a b']",
            "ARRAY[1::int2]",
            "ARRAY[1.5]",
            "ARRAY[DATE '2024-01-02']",
            "NULL::integer",
            "NULL::text",
            "NULL::timestamp");
    private static final List<String> GETTERS = List.of(
            "String",
            "Boolean",
            "Byte",
            "Short",
            "Int",
            "Long",
            "Float",
            "Double",
            "BigDecimal",
            "Bytes",
            "Date",
            "Time",
            "Timestamp",
            "Object",
            "Array",
            "BinaryStream",
            "CharacterStream");
    private static final List<Class<?>> CLASSES = List.of(
            String.class,
            Boolean.class,
            Short.class,
            Integer.class,
            Long.class,
            BigInteger.class,
            Float.class,
            Double.class,
            BigDecimal.class,
            byte[].class,
            Date.class,
            Time.class,
            Timestamp.class,
            java.util.Date.class,
            Calendar.class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            OffsetDateTime.class,
            Instant.class,
            UUID.class,
            Array.class);
    private static final List<String> DESCRIBERS = List.of(
            "getColumnType",
            "getColumnTypeName",
            "getColumnClassName",
            "getPrecision",
            "getScale",
            "getColumnDisplaySize",
            "isSigned",
            "isCaseSensitive",
            "isNullable");
    private static final List<String> COLUMNS = List.of(
            "boolean",
            "smallint",
            "integer",
            "bigint",
            "numeric",
            "real",
            "float8",
            "text",
            "char(40)",
            "bytea",
            "date",
            "time",
            "timestamp",
            "timestamptz",
            "interval",
            "uuid",
            "jsonb",
            "mood",
            "integer[]",
            "text[]");
    private static final String SETUP = "CREATE TYPE mood AS ENUM ('sad', 'glad')";

    private interface Getter {
        Object get(ResultSet row) throws Exception;
    }

    private interface Setter {
        void set(PreparedStatement statement) throws Exception;
    }

    private static Calendar tokyo() {
        return Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));
    }

    @Test
    void getters() throws Exception {
        try (Twins twins = new Twins(SETUP)) {
            for (String value : VALUES) {
                ResultSet theirs = twins.postgres.createStatement().executeQuery("SELECT " + value);
                ResultSet ours = twins.colonnade.createStatement().executeQuery("SELECT " + value);
                assertTrue(theirs.next() && ours.next());
                allGetters().forEach((name, getter) -> {
                    String expected = Twins.outcome(connection -> getter.get(theirs), null);
                    String actual = Twins.outcome(connection -> getter.get(ours), null);
                    if (!isDeliberate(name, value, expected, actual)) {
                        twins.compare(name + " of " + value, expected, actual);
                    }
                });
            }
        }
    }

    private static boolean isDeliberate(String getter, String value, String expected, String actual) {
        boolean bothFail = expected.startsWith("error") && actual.matches("error \\w{5}");
        boolean ownClass = expected.equals("String") || expected.contains("org.postgresql");
        boolean booleanCode = getter.equals("getColumnType") && expected.equals("Integer [-7]");
        boolean textOfOwnClass = getter.equals("String") && value.matches("INTERVAL.*|.*::jsonb?");
        boolean nullOfAnyClass = value.startsWith("NULL") && actual.equals("null");
        boolean arrayAsElement = value.startsWith("ARRAY") && getter.matches("isSigned|isCaseSensitive|getDate.*");
        boolean widenedReal = getter.equals("getDouble") && value.endsWith("real");
        return arrayAsElement || widenedReal || bothFail || ownClass || booleanCode || textOfOwnClass || nullOfAnyClass;
    }

    private static Map<String, Getter> allGetters() throws NoSuchMethodException {
        Map<String, Getter> getters = new LinkedHashMap<>();
        for (String name : GETTERS) {
            Method method = ResultSet.class.getMethod("get" + name, int.class);
            getters.put(method.getName(), row -> method.invoke(row, 1));
        }
        for (String name : DESCRIBERS) {
            Method method = ResultSetMetaData.class.getMethod(name, int.class);
            getters.put(name, row -> method.invoke(row.getMetaData(), 1));
        }
        CLASSES.forEach(type -> getters.put(type.getName().replace("java.lang.", ""), row -> row.getObject(1, type)));
        getters.put("getDate in Tokyo", row -> row.getDate(1, tokyo()));
        getters.put("getTime in Tokyo", row -> row.getTime(1, tokyo()));
        getters.put("getTimestamp in Tokyo", row -> row.getTimestamp(1, tokyo()));
        return getters;
    }

    @Test
    void setters() throws SQLException {
        String table = IntStream.range(0, COLUMNS.size())
                .mapToObj(i -> "c" + i + " " + COLUMNS.get(i))
                .collect(Collectors.joining(", ", "; CREATE TABLE t (", ")"));
        try (Twins twins = new Twins(SETUP + table)) {
            allSetters().forEach((name, setter) -> {
                for (int i = 0; i < COLUMNS.size(); i++) {
                    String sql = "INSERT INTO t (c" + i + ") VALUES (?) RETURNING c" + i + "::text";
                    twins.compare(name + " into " + COLUMNS.get(i), connection -> {
                        try (PreparedStatement statement = connection.prepareStatement(sql)) {
                            setter.set(statement);
                            return Twins.rows(statement.executeQuery());
                        }
                    });
                }
            });
        }
    }

    private static Map<String, Setter> allSetters() {
        Timestamp moment = Timestamp.valueOf("2024-07-01 23:30:00.1234567");
        Map<String, Setter> setters = new LinkedHashMap<>();
        for (Object value : List.of(
                true,
                (byte) 1,
                (short) 2,
                70_000,
                5_000_000_000L,
                0.1f,
                2.5,
                new BigDecimal("1.50"),
                new BigDecimal("1E+3"),
                BigInteger.TEN,
                "1",
                'c',
                new byte[] {0, 65},
                Date.valueOf("2024-02-29"),
                Date.valueOf("1500-01-02"),
                Time.valueOf("13:14:15"),
                moment,
                LocalDate.of(2024, 2, 29),
                LocalDate.MAX,
                LocalTime.of(1, 2, 3, 4567),
                moment.toLocalDateTime(),
                OffsetDateTime.parse("2024-07-01T23:30+09:00"),
                Instant.EPOCH,
                new UUID(1, 2),
                new int[] {1, 2},
                new String[] {"a b", null})) {
            setters.put(
                    "setObject " + value.getClass().getSimpleName() + Arrays.deepToString(new Object[] {value}),
                    statement -> statement.setObject(1, value));
        }
        for (JDBCType type : List.of(
                JDBCType.INTEGER,
                JDBCType.NUMERIC,
                JDBCType.DOUBLE,
                JDBCType.BOOLEAN,
                JDBCType.VARCHAR,
                JDBCType.OTHER)) {
            for (Object value : List.of("1", 1, 1.75)) {
                setters.put(
                        "setObject " + value.getClass().getSimpleName() + " as " + type,
                        statement -> statement.setObject(1, value, type.getVendorTypeNumber()));
            }
        }
        for (JDBCType type : List.of(
                JDBCType.INTEGER,
                JDBCType.VARCHAR,
                JDBCType.DATE,
                JDBCType.TIMESTAMP,
                JDBCType.BINARY,
                JDBCType.OTHER,
                JDBCType.NULL)) {
            setters.put("setNull " + type, statement -> statement.setNull(1, type.getVendorTypeNumber()));
        }
        setters.put("setNull uuid", statement -> statement.setNull(1, java.sql.Types.OTHER, "uuid"));
        setters.put("setObject label", statement -> statement.setObject(1, "glad", java.sql.Types.OTHER));
        setters.put(
                "setObject LocalDate as DATE",
                statement -> statement.setObject(1, LocalDate.of(2024, 1, 2), java.sql.Types.DATE));
        setters.put(
                "setObject LocalDateTime as TIMESTAMP",
                statement -> statement.setObject(1, moment.toLocalDateTime(), java.sql.Types.TIMESTAMP));
        setters.put(
                "setObject Date as TIMESTAMP",
                statement -> statement.setObject(1, new java.util.Date(moment.getTime()), java.sql.Types.TIMESTAMP));
        setters.put(
                "setObject with a scale",
                statement -> statement.setObject(1, new BigDecimal("1.255"), java.sql.Types.NUMERIC, 2));
        setters.put("setTimestamp in Tokyo", statement -> statement.setTimestamp(1, moment, tokyo()));
        setters.put("setDate in Tokyo", statement -> statement.setDate(1, new Date(moment.getTime()), tokyo()));
        setters.put("setTime in Tokyo", statement -> statement.setTime(1, new Time(moment.getTime()), tokyo()));
        setters.put(
                "setBinaryStream",
                statement -> statement.setBinaryStream(1, new ByteArrayInputStream(new byte[] {1, 2, 3}), 2));
        setters.put("setCharacterStream", statement -> statement.setCharacterStream(1, new StringReader("héllo"), 3));
        setters.put(
                "setArray",
                statement -> statement.setArray(
                        1, statement.getConnection().createArrayOf("int4", new Object[] {1L, null, "3"})));
        return setters;
    }
}
