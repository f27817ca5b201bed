package io.colonnade.planner.optimize.rewrite;

import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.Casts;
import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.time.TimeArithmetic;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Restates calls and comparisons so that they run on physical values. Each gives the same answer as before. */
final class CheaperCalls {

    private CheaperCalls() {}

    static Expr of(Expr.Call call, Environment environment) {
        String name = call.function().name();
        if (isSafeWithItsConstants(call, environment)) {
            return new Expr.Call(call.function().with(ScalarFunction.Trait.INFALLIBLE), call.operands());

        } else if (name.equals("extract epoch")
                && call.operands().get(0) instanceof Expr.Call span
                && span.function().name().equals("-")
                && span.operands().size() == 2
                && isTimestamp(span.operands().get(1).type())) {
            return new Expr.Call(
                    TimeArithmetic.secondsBetween(span.function().parameterTypes(), call.type()), span.operands());
        }
        return call;
    }

    /** A comparison with a constant needs no cast to a varying scale, and without one it can run on packed rows. */
    static Expr atFixedScale(Expr.Compare compare) {
        if (compare.left() instanceof Expr.Call cast
                && Casts.isPlainCast(cast.function())
                && cast.type().equals(Types.NUMERIC)
                && compare.right() instanceof Expr.Constant constant
                && constant.value() instanceof BigDecimal number
                && cast.operands().get(0).type().id().isExact()) {
            Expr value = cast.operands().get(0);
            SqlType fixed = Casts.narrowest(value.type(), Types.NUMERIC);
            if (fixed.scale() >= 0 && number.stripTrailingZeros().scale() <= fixed.scale()) {
                return new Expr.Compare(
                        compare.operator(),
                        Calls.cast(value, fixed),
                        new Expr.Constant(fixed, number.setScale(fixed.scale())));
            }
        }
        return compare;
    }

    private static boolean isSafeWithItsConstants(Expr.Call call, Environment environment) {
        if (call.function().trait() != ScalarFunction.Trait.INFALLIBLE_ONCE_PREPARED
                || !(call.function().kernel() instanceof Kernel.Preparing kernel)) {
            return false;
        }
        @Nullable Object[] constants = new Object[call.operands().size()];
        for (int i = 0; i < constants.length; i++) {
            constants[i] = call.operands().get(i) instanceof Expr.Constant constant ? constant.value() : null;
            if (i != kernel.varying() && constants[i] == null) {
                return false;
            }
        }
        return kernel.prepare().prepare(Arguments.of(environment, constants)) != null;
    }

    private static boolean isTimestamp(SqlType type) {
        return type.id() == TypeId.TIMESTAMP || type.id() == TypeId.TIMESTAMPTZ;
    }
}
