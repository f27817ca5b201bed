package io.colonnade.planner.keyed;

import io.colonnade.planner.functions.Casts;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Carries keys between integer and numeric types, whose physical values differ with the scale. */
public final class ExactNumbers {
    private ExactNumbers() {}

    /** Whether equal values of the two types have different physical values. */
    public static boolean differ(SqlType one, SqlType other) {
        return (one.id() == TypeId.NUMERIC || other.id() == TypeId.NUMERIC) && scaleOf(one) != scaleOf(other);
    }

    /** The physical value of the same number in another type; null if the type's scale cannot hold it. */
    public static @Nullable Object convert(Object physical, SqlType from, SqlType to) {
        Object value = from.decode(physical);
        BigDecimal number = value instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) value;
        int scale = scaleOf(to);
        if (scale >= 0 && number.scale() > scale && number.stripTrailingZeros().scale() > scale) {
            return null;
        }
        return (to.id() == TypeId.NUMERIC ? to : Types.fixedNumeric(0)).encode(number);
    }

    /** Whether the function is a cast that neither rounds nor refuses any number. */
    static boolean isWidening(ScalarFunction function) {
        if (!Casts.isPlainCast(function)) {
            return false;
        }
        SqlType from = function.parameterTypes().get(0);
        SqlType to = function.resultType();
        return from.id().isExact()
                && to.id() == TypeId.NUMERIC
                && to.precision() == SqlType.NONE
                && (to.scale() < 0 || (scaleOf(from) >= 0 && to.scale() >= scaleOf(from)));
    }

    private static int scaleOf(SqlType type) {
        return type.id() == TypeId.NUMERIC ? type.scale() : 0;
    }
}
