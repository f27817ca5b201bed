package io.colonnade.planner.functions.number;

import io.colonnade.planner.functions.CallSite;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.Kernel.Body;
import io.colonnade.planner.functions.Kernel.LongUnary;
import io.colonnade.planner.functions.Overload;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.ScalarFunction.Trait;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.IntegerType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.math.BigDecimal;
import java.util.List;

/** The operations that change nothing but a number's sign. */
public enum Sign implements Overload.Specializer {
    KEEP,
    NEGATE,
    DROP;

    public void declare(Declarations f) {
        for (SqlType type :
                List.of(Types.SMALLINT, Types.INTEGER, Types.BIGINT, Types.NUMERIC, Types.REAL, Types.DOUBLE)) {
            f.takes(type).specialized(type, this);
        }
    }

    @Override
    public ScalarFunction specialize(CallSite call) {
        if (call.result() instanceof IntegerType type) {
            return call.runs((LongUnary) value -> {
                if (value == type.minimum() && this != KEEP) {
                    throw type.outOfRange();
                }
                return flips(value) ? -value : value;
            });
        }
        call.with(Trait.INFALLIBLE);
        if (call.result() instanceof FloatType) {
            return call.runs(
                    (LongUnary) value -> flips(value) ? FloatType.toPhysical(-FloatType.toDouble(value)) : value);
        }
        NumericType type = call.numeric(0);
        LongUnary fast = value -> !flips(value)
                ? value
                : type.scale() >= 0
                        ? Math.negateExact(value)
                        : NumericType.tag(-type.unscaled(value), type.scaleAt(value));
        Body wide = a -> flips(a.decimal(0).signum()) ? a.decimal(0).negate() : a.decimal(0);
        return call.taking(0, type).giving(type).runs(new Kernel.Widening(fast, wide));
    }

    /** The function {@code sign} of a numeric. */
    static ScalarFunction signum(CallSite call) {
        NumericType type = call.numeric(0);
        LongUnary fast = value -> Long.signum(type.unscaled(value));
        return call.taking(0, type)
                .runs(new Kernel.Widening(
                        fast, a -> BigDecimal.valueOf(a.decimal(0).signum())));
    }

    private boolean flips(long value) {
        return this == NEGATE || (this == DROP && value < 0);
    }
}
