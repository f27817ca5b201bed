package io.colonnade.planner.functions.number;

import io.colonnade.planner.functions.Kernel.Body;
import io.colonnade.planner.functions.CallSite;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.Kernel.LongUnary;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.Types;
import java.math.RoundingMode;

/** The ways to drop a number's fraction. */
enum Rounding {
    NEAREST(RoundingMode.HALF_UP),
    DOWN(RoundingMode.DOWN),
    CEILING(RoundingMode.CEILING),
    FLOOR(RoundingMode.FLOOR);

    private final RoundingMode mode;

    Rounding(RoundingMode mode) {
        this.mode = mode;
    }

    void declare(Declarations f) {
        f.takes(Types.DOUBLE).infallible().runs(Types.DOUBLE, (LongUnary)
                value -> FloatType.toPhysical(whole(FloatType.toDouble(value))));
        f.takes(Types.NUMERIC).infallible().specialized(Types.NUMERIC, this::onNumeric);
        if (this == NEAREST || this == DOWN) {
            f.takes(Types.NUMERIC, Types.INTEGER).specialized(Types.NUMERIC, this::onNumeric);
        }
    }

    private double whole(double value) {
        return this == NEAREST
                ? Math.rint(value)
                : this == CEILING || (this == DOWN && value < 0) ? Math.ceil(value) : Math.floor(value);
    }

    private ScalarFunction onNumeric(CallSite call) {
        NumericType type = call.numeric(0);
        Body wide = a -> NumericType.normalized(a.decimal(0)
                .setScale(
                        a.count() == 1
                                ? 0
                                : Math.max(
                                        -NumericType.MAX_WHOLE_DIGITS, Math.min(NumericType.MAX_SCALE, a.integer(1))),
                        mode));
        Object digits = call.count() == 1 ? (Object) 0L : call.constant(1);
        call.taking(0, type);
        if (!(digits instanceof Long known) || known < 0 || known > NumericType.LONG_DIGITS) {
            return call.runs(wide);
        }
        int scale = known.intValue();
        call.giving(Types.fixedNumeric(scale));
        return call.runs(new Kernel.Widening(
                call.count() == 1
                        ? (LongUnary) value -> rounded(type, value, 0)
                        : (Kernel.LongBinary) (value, same) -> rounded(type, value, scale),
                wide));
    }

    private long rounded(NumericType type, long physical, int scale) {
        long unscaled = type.unscaled(physical);
        int from = type.scaleAt(physical);
        if (this == NEAREST || scale >= from) {
            return NumericType.rescale(unscaled, from, scale);
        }
        long unit = NumericType.powerOfTen(from - scale);
        return this == DOWN
                ? unscaled / unit
                : Math.floorDiv(unscaled, unit) + (this == CEILING && unscaled % unit != 0 ? 1 : 0);
    }
}
