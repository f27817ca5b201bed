package io.colonnade.planner.functions;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The type at which several values meet. */
public final class CommonTypes {
    private CommonTypes() {}
    /** The type of a construct, such as CASE or UNION, that yields values of any of these types. */
    public static SqlType of(String construct, List<SqlType> types) {
        SqlType common = find(types);
        if (common != null) {
            return common;
        }
        int count = 2;
        while (find(types.subList(0, count)) != null) {
            count++;
        }
        SqlType before = of(construct, types.subList(0, count - 1)).base();
        SqlType next = types.get(count - 1).base();
        throw before.category() == next.category()
                ? new SqlError(SqlState.CANNOT_COERCE, construct + " could not convert type " + next + " to " + before)
                : new SqlError(
                        SqlState.DATATYPE_MISMATCH,
                        construct + " types " + before + " and " + next + " cannot be matched");
    }

    static @Nullable SqlType find(List<SqlType> types) {
        SqlType common = Types.UNKNOWN;
        boolean allSame = true;
        for (SqlType type : types) {
            allSame &= type.equals(types.get(0));
            if (common.id() == TypeId.UNKNOWN
                    || (!common.id().isPreferred()
                            && type.category() == common.category()
                            && widens(common, type)
                            && !widens(type, common))) {
                common = type;
            }
        }
        if (common.id() == TypeId.UNKNOWN) {
            return Types.TEXT;
        }
        if (allSame) {
            return common;
        }
        boolean sameScale = common.id() == TypeId.NUMERIC && common.scale() >= 0;
        for (SqlType type : types) {
            if (!widens(type, common) || (type.id() != TypeId.UNKNOWN && type.category() != common.category())) {
                return null;
            }
            sameScale &= Casts.narrowest(type, Types.NUMERIC).scale() == common.scale();
        }
        return sameScale ? Types.fixedNumeric(common.scale()) : common.base();
    }
    /** The type at which values of two types are compared; null if they cannot be. */
    public static @Nullable SqlType forComparison(SqlType left, SqlType right) {
        TypeId one = left.id();
        TypeId other = right.id();
        if (!left.isComparable() || !right.isComparable()) {
            return null;
        }
        if (left.equals(right) && one != TypeId.UNKNOWN && one != TypeId.REGCLASS) {
            return left;
        }
        if (one.isNumber() && other.isNumber() && (one.isFloat() || other.isFloat())) {
            return Types.DOUBLE;
        }
        if (one.isExact() && other.isExact() && (one == TypeId.NUMERIC || other == TypeId.NUMERIC)) {
            int leftScale = Casts.narrowest(left, Types.NUMERIC).scale();
            int rightScale = Casts.narrowest(right, Types.NUMERIC).scale();
            return leftScale < 0 || rightScale < 0
                    ? Types.NUMERIC
                    : Types.fixedNumeric(Math.max(leftScale, rightScale));
        }
        if ((one == TypeId.REGCLASS && widens(right, Types.OID))
                || (other == TypeId.REGCLASS && widens(left, Types.OID))) {
            return Types.OID;
        }
        if ((one == TypeId.TIME && other == TypeId.INTERVAL) || (one == TypeId.INTERVAL && other == TypeId.TIME)) {
            return Types.INTERVAL;
        }
        SqlType common = find(List.of(left, right));
        if (common == null || common.category() != TypeId.Category.STRING) {
            return common;
        }
        boolean padded = (one == TypeId.CHAR || other == TypeId.CHAR) && one != TypeId.TEXT && other != TypeId.TEXT;
        return padded ? Types.UNPADDED_CHAR : Types.TEXT;
    }

    private static boolean widens(SqlType from, SqlType to) {
        return Casts.exists(from, to, Coercion.IMPLICIT);
    }
}
