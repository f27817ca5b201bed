package io.colonnade.planner.functions.system;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.CallSite;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.Kernel.Body;
import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.EnumType;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.Polymorphic;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.vector.Kind;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares the functions that take values of any type. */
public final class GenericFunctions {
    private GenericFunctions() {}

    public static void declare(Declarations f) {
        if (f.named("greatest", "The greatest argument that is not NULL.")) {
            extreme(f, 1);
        }
        if (f.named("least", "The least argument that is not NULL.")) {
            extreme(f, -1);
        }
        if (f.named("num_nulls", "How many arguments are NULL.")) {
            f.takes(Polymorphic.ANY).variadic().seesNulls().returns(Types.INTEGER, GenericFunctions::nulls);
        }
        if (f.named("num_nonnulls", "How many arguments are not NULL.")) {
            f.takes(Polymorphic.ANY).variadic().seesNulls().returns(Types.INTEGER, a -> a.count() - nulls(a));
        }
        if (f.named("pg_typeof", "The name of the argument's type.")) {
            f.takes(Polymorphic.ANY)
                    .seesNulls()
                    .specialized(
                            Types.TEXT,
                            call -> call.does(a -> call.given(0).base().name()));
        }
        if (f.named("enum_range", "The labels of the argument's enum type, in order.")) {
            f.takes(Polymorphic.ENUM)
                    .seesNulls()
                    .specialized(Polymorphic.ARRAY, call -> call.does(a -> ArrayType.valueOf(labels(call))));
        }
        if (f.named("enum_first", "The first label of the argument's enum type.")) {
            f.takes(Polymorphic.ENUM)
                    .seesNulls()
                    .specialized(
                            Polymorphic.ENUM,
                            call -> call.does(
                                    a -> labels(call).stream().findFirst().orElse(null)));
        }
        if (f.named("enum_last", "The last label of the argument's enum type.")) {
            f.takes(Polymorphic.ENUM)
                    .seesNulls()
                    .specialized(
                            Polymorphic.ENUM,
                            call -> call.does(a -> labels(call).stream()
                                    .reduce((one, next) -> next)
                                    .orElse(null)));
        }
    }

    private static List<String> labels(CallSite call) {
        return ((EnumType) call.type(0)).labels();
    }

    private static long nulls(Arguments a) {
        return Collections.frequency(a.asList(), null);
    }

    /** Picks the value that is further in the direction of {@code sign}; of two equal ones, the first. */
    private static Kernel.@Nullable LongBinary onLongs(SqlType type, int sign) {
        if (type.kind() == Kind.LONG && type.isPlain()) {
            return sign > 0 ? Math::max : Math::min;
        } else if (type instanceof FloatType) {
            return (one, other) ->
                    Long.compare(other, one) == sign && FloatType.toDouble(one) != FloatType.toDouble(other)
                            ? other
                            : one;
        } else if (type instanceof NumericType) {
            return (one, other) -> {
                int scale = Math.max(NumericType.scaleOf(one), NumericType.scaleOf(other));
                return Long.compare(atScale(other, scale), atScale(one, scale)) == sign ? other : one;
            };
        }
        return null;
    }

    private static long atScale(long tagged, int scale) {
        return NumericType.rescale(NumericType.unscaledOf(tagged), NumericType.scaleOf(tagged), scale);
    }

    private static void extreme(Declarations f, int sign) {
        f.takes(Polymorphic.ELEMENT).variadic().seesNulls().infallible().specialized(Polymorphic.ELEMENT, call -> {
            SqlType type = call.result();
            if (!type.isComparable()) {
                throw new SqlError(
                        SqlState.UNDEFINED_FUNCTION, "could not identify a comparison function for type " + type);
            }
            Body general = a -> {
                Object best = null;
                for (Object value : a.asList()) {
                    if (value != null && (best == null || Integer.signum(type.compare(value, best)) == sign)) {
                        best = value;
                    }
                }
                return best;
            };
            Kernel.LongBinary ahead = onLongs(type, sign);
            return ahead == null
                    ? call.does(general)
                    : call.runs(new Kernel.Widening(new Kernel.Combining(ahead), general));
        });
    }
}
