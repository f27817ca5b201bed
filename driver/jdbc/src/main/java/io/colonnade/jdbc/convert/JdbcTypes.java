package io.colonnade.jdbc.convert;

import io.colonnade.error.SqlState;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How JDBC describes each SQL type. */
public final class JdbcTypes {
    private JdbcTypes() {}

    /** The class of what {@code getObject} returns. */
    public static Class<?> javaClass(SqlType type) {
        return switch (type.id()) {
            case BOOLEAN -> Boolean.class;
            case SMALLINT, INTEGER -> Integer.class;
            case BIGINT, OID -> Long.class;
            case NUMERIC -> BigDecimal.class;
            case REAL -> Float.class;
            case DOUBLE -> Double.class;
            case BYTEA -> byte[].class;
            case DATE -> java.sql.Date.class;
            case TIME -> java.sql.Time.class;
            case TIMESTAMP, TIMESTAMPTZ -> java.sql.Timestamp.class;
            case UUID -> UUID.class;
            case ARRAY -> java.sql.Array.class;
            default -> String.class;
        };
    }
    /** The type that a code of {@link java.sql.Types} fixes; null for those that leave it to the statement. */
    public static @Nullable SqlType ofCode(int code) throws SQLException {
        return switch (code) {
            case java.sql.Types.BIT, java.sql.Types.BOOLEAN -> Types.BOOLEAN;
            case java.sql.Types.TINYINT, java.sql.Types.SMALLINT -> Types.SMALLINT;
            case java.sql.Types.INTEGER -> Types.INTEGER;
            case java.sql.Types.BIGINT -> Types.BIGINT;
            case java.sql.Types.REAL -> Types.REAL;
            case java.sql.Types.FLOAT, java.sql.Types.DOUBLE -> Types.DOUBLE;
            case java.sql.Types.NUMERIC, java.sql.Types.DECIMAL -> Types.NUMERIC;
            case java.sql.Types.CHAR, java.sql.Types.NCHAR -> Types.CHAR;
            case java.sql.Types.VARCHAR,
                    java.sql.Types.LONGVARCHAR,
                    java.sql.Types.NVARCHAR,
                    java.sql.Types.LONGNVARCHAR,
                    java.sql.Types.CLOB,
                    java.sql.Types.NCLOB -> Types.VARCHAR;
            case java.sql.Types.BINARY, java.sql.Types.VARBINARY, java.sql.Types.LONGVARBINARY, java.sql.Types.BLOB ->
                Types.BYTEA;
            case java.sql.Types.DATE -> Types.DATE;
            case java.sql.Types.TIME,
                    java.sql.Types.TIMESTAMP,
                    java.sql.Types.TIMESTAMP_WITH_TIMEZONE,
                    java.sql.Types.TIME_WITH_TIMEZONE,
                    java.sql.Types.ARRAY,
                    java.sql.Types.OTHER,
                    java.sql.Types.NULL,
                    java.sql.Types.JAVA_OBJECT,
                    java.sql.Types.DISTINCT,
                    java.sql.Types.STRUCT -> null;
            default -> throw Errors.of(SqlState.INVALID_PARAMETER_TYPE, "Unsupported Types value: " + code);
        };
    }
    /** The element type of a Java array. */
    static @Nullable SqlType ofClass(Class<?> element) {
        return switch (element.getName()) {
            case "boolean", "java.lang.Boolean" -> Types.BOOLEAN;
            case "short", "java.lang.Short" -> Types.SMALLINT;
            case "int", "java.lang.Integer" -> Types.INTEGER;
            case "long", "java.lang.Long" -> Types.BIGINT;
            case "float", "java.lang.Float" -> Types.REAL;
            case "double", "java.lang.Double" -> Types.DOUBLE;
            case "java.math.BigDecimal" -> Types.NUMERIC;
            case "java.lang.String" -> Types.VARCHAR;
            case "java.util.UUID" -> Types.UUID;
            case "[B" -> Types.BYTEA;
            default -> null;
        };
    }
}
