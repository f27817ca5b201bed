package io.colonnade.planner.types.describe;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.DateTimes;
import java.util.List;

/** The sizes and codes by which JDBC and ODBC describe a type, for the driver and for the catalog's views. */
public final class TypeFacts {
    /** The size of a type that has no limit. */
    public static final int UNLIMITED = Integer.MAX_VALUE;

    private static final int MODIFIER_BIAS = 4;

    private TypeFacts() {}
    /** The type's constant in {@code java.sql.Types}. */
    public static int jdbcCode(SqlType type) {
        return switch (type.id()) {
            case BOOLEAN -> 16;
            case SMALLINT -> 5;
            case INTEGER -> 4;
            case BIGINT, OID -> -5;
            case NUMERIC -> 2;
            case REAL -> 7;
            case DOUBLE -> 8;
            case CHAR -> 1;
            case TEXT, VARCHAR, ENUM, UNKNOWN -> 12;
            case BYTEA -> -2;
            case DATE -> 91;
            case TIME -> 92;
            case TIMESTAMP, TIMESTAMPTZ -> 93;
            case ARRAY -> 2003;
            default -> 1111;
        };
    }
    /** The digits of a number, or the characters of anything else. */
    public static int size(SqlType type) {
        return switch (type.id()) {
            case SMALLINT -> 5;
            case INTEGER, OID -> 10;
            case BIGINT -> 19;
            case NUMERIC -> Math.max(0, type.precision());
            case REAL, DOUBLE -> fractionDigits(type);
            case ARRAY -> size(type.element());
            default -> displayWidth(type);
        };
    }

    public static int fractionDigits(SqlType type) {
        return switch (type.id()) {
            case NUMERIC -> type.precision() == SqlType.NONE ? 0 : ((NumericType) type).declaredScale();
            case REAL -> 8;
            case DOUBLE -> 17;
            case TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL ->
                type.precision() == SqlType.NONE ? DateTimes.SECOND_DIGITS : type.precision();
            case ARRAY -> fractionDigits(type.element());
            default -> 0;
        };
    }
    /** The modifiers as one number, as {@code pg_attribute} has them. */
    public static int packedModifiers(SqlType type) {
        if (type.id() == TypeId.ARRAY) {
            return packedModifiers(type.element());
        }
        if (type.id() == TypeId.NUMERIC && type.precision() != SqlType.NONE) {
            return (type.precision() << 16 | (fractionDigits(type) & 0x7FF)) + MODIFIER_BIAS;
        }
        return type.length() > 0 ? type.length() + MODIFIER_BIAS : type.precision();
    }
    /** The reverse of {@link #packedModifiers}, for a type that has no modifiers yet. */
    public static SqlType withModifiers(SqlType base, int packed) {
        int bare = packed - MODIFIER_BIAS;
        return packed < 0 || (bare <= 0 && (base.id() == TypeId.NUMERIC || base.category() == TypeId.Category.STRING))
                ? base
                : switch (base.id()) {
                    case ARRAY -> Types.arrayOf(withModifiers(base.element(), packed));
                    case NUMERIC -> Types.numeric(bare >> 16, bare << 21 >> 21);
                    case VARCHAR -> Types.varchar(bare);
                    case CHAR -> Types.character(bare);
                    case TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL ->
                        requireNonNull(Types.named(base.catalogName(), List.of(packed)));
                    default -> base;
                };
    }
    /** The most characters in a value's text. */
    public static int displayWidth(SqlType type) {
        int fraction = fractionDigits(type) > 0 ? fractionDigits(type) + 1 : 0;
        return switch (type.id()) {
            case BOOLEAN -> 1;
            case SMALLINT, INTEGER, BIGINT -> size(type) + 1;
            case OID -> size(type);
            case NUMERIC -> type.precision() == SqlType.NONE ? 131_089 : type.precision() + (fraction > 0 ? 2 : 1);
            case REAL -> 15;
            case DOUBLE -> 25;
            case DATE -> 13;
            case TIME -> 8 + fraction;
            case TIMESTAMP -> 22 + fraction;
            case TIMESTAMPTZ -> 28 + fraction;
            case INTERVAL -> 49;
            case ARRAY -> displayWidth(type.element());
            default -> type.length() > 0 ? type.length() : UNLIMITED;
        };
    }
}
