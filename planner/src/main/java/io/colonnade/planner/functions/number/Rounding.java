package io.colonnade.planner.functions.number;

import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.CallSite;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.Volatility;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways to drop a number's fraction. */
public enum Rounding {
    NEAREST(RoundingMode.HALF_UP),
    DOWN(RoundingMode.DOWN),
    CEILING(RoundingMode.CEILING),
    FLOOR(RoundingMode.FLOOR);

    private final RoundingMode mode;

    Rounding(RoundingMode mode) {
        this.mode = mode;
    }

    /** How a function rounds the numeric that is its first argument; null for any other function. */
    public static @Nullable Rounding of(ScalarFunction function) {
        List<SqlType> types = function.parameterTypes();
        if (types.isEmpty() || !(types.get(0) instanceof NumericType)) {
            return null;
        }
        return switch (function.name()) {
            case "round" -> NEAREST;
            case "trunc" -> DOWN;
            case "ceil", "ceiling" -> CEILING;
            case "floor" -> FLOOR;
            default -> null;
        };
    }

    /** A function of two arguments, for a call whose second is this constant. That fixes the scale of a rounded numeric. */
    public static ScalarFunction withDigits(ScalarFunction function, long digits) {
        Rounding rounding = of(function);
        if (rounding == null || Math.abs(digits) > NumericType.LONG_DIGITS) {
            return function;
        }
        NumericType type = (NumericType) function.parameterTypes().get(0);
        long unit = NumericType.powerOfTen((int) Math.max(0, -digits));
        Kernel.LongBinary fast = digits >= 0
                ? (value, scale) -> rounding.rounded(type, value, (int) scale)
                : (value, scale) -> Math.multiplyExact(rounding.rounded(type, value, (int) scale), unit);
        return new ScalarFunction(
                // Under its own name it would be taken to round to its result's scale.
                digits >= 0 ? function.name() : function.name() + "_to_tens",
                function.parameterTypes(),
                Types.fixedNumeric((int) Math.max(0, digits)),
                Volatility.IMMUTABLE,
                true,
                function.trait(),
                new Kernel.Widening(fast, rounding::rounded));
    }

    void declare(Declarations f) {
        f.takes(Types.DOUBLE).infallible().runs(Types.DOUBLE, (OnDouble) this::whole);
        f.takes(Types.NUMERIC).infallible().specialized(Types.fixedNumeric(0), this::onNumeric);
        if (this == NEAREST || this == DOWN) {
            f.takes(Types.NUMERIC, Types.INTEGER).specialized(Types.NUMERIC, this::onNumeric);
        }
    }

    /** Halves go to the even neighbour, unlike those of a numeric. */
    double whole(double value) {
        return this == NEAREST
                ? Math.rint(value)
                : this == CEILING || (this == DOWN && value < 0) ? Math.ceil(value) : Math.floor(value);
    }

    private ScalarFunction onNumeric(CallSite call) {
        NumericType type = call.numeric(0);
        Kernel fast = call.count() == 1
                ? (Kernel.LongUnary) value -> rounded(type, value, 0)
                : (Kernel.LongBinary) (value, digits) -> {
                    int scale = (int) NumericType.within(digits, 0, NumericType.LONG_DIGITS);
                    return NumericType.tag(rounded(type, value, scale), scale);
                };
        return call.taking(0, type).runs(new Kernel.Widening(fast, this::rounded));
    }

    private BigDecimal rounded(Arguments a) {
        int scale = a.count() == 1
                ? 0
                : Math.max(-NumericType.MAX_WHOLE_DIGITS, Math.min(NumericType.MAX_SCALE, a.integer(1)));
        return NumericType.normalized(a.decimal(0).setScale(scale, mode));
    }

    private long rounded(NumericType type, long physical, int scale) {
        long unscaled = type.unscaled(physical);
        int from = type.scaleAt(physical);
        if (this == NEAREST || scale >= from) {
            return NumericType.rescale(unscaled, from, scale);
        }
        long kept = NumericType.withoutDigits(unscaled, from - scale);
        long dropped = unscaled - kept * NumericType.powerOfTen(from - scale);
        return this == DOWN ? kept : this == FLOOR ? kept + (dropped >> 63) : kept - (-dropped >> 63);
    }
}
