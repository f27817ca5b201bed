package io.colonnade.planner.functions.number;

import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.Volatility;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Stands doubles in for numerics, and decides from them whatever their error leaves in no doubt. An estimate is zero only
 * if its numeric is, and NaN where its error might be larger than is stated here.
 */
public final class Estimates {
    /** What a decision gives if the exact values are needed. */
    public static final long UNDECIDED = Long.MIN_VALUE;

    /** More than the relative error of one conversion or operation, with the rounding of a numeric quotient. */
    public static final double ERROR = 1e-15;

    /** How many times a sum may magnify the relative error of its terms. */
    public static final double CANCELLATION = 1 << 10;

    /** So many estimates can be multiplied and divided without overflow or underflow. */
    public static final int MOST_OPERANDS = 6;

    private static final int MOST_DIGITS = 40;
    private static final double[] TENTHS = new double[MOST_DIGITS + 1];

    static {
        for (int scale = 0; scale <= MOST_DIGITS; scale++) {
            TENTHS[scale] = Double.parseDouble("1e-" + scale);
        }
    }

    private Estimates() {}

    public static double of(long unscaled, int scale) {
        return scale > MOST_DIGITS ? Double.NaN : unscaled * TENTHS[scale];
    }

    public static double of(BigDecimal value) {
        double estimate = value.unscaledValue().doubleValue() * of(1, Math.max(0, value.scale()));
        return value.scale() >= 0 && Math.abs(estimate) * TENTHS[MOST_DIGITS] < 1 ? estimate : Double.NaN;
    }

    /** The order of two numbers whose estimates have at most this relative error, or {@link #UNDECIDED}. */
    public static long order(double left, double right, double error) {
        double difference = left - right;
        if (Math.abs(difference) > error * (Math.abs(left) + Math.abs(right))) {
            return Double.doubleToRawLongBits(difference) >> 63 | 1;
        }
        return left == 0 && right == 0 ? 0 : UNDECIDED;
    }

    /** The estimate of a numeric. */
    public static ScalarFunction conversion(NumericType type) {
        Kernel.LongUnary fast = value -> FloatType.toPhysical(of(type.unscaled(value), type.scaleAt(value)));
        return function("estimate", List.of(type), Types.DOUBLE, new Kernel.Widening(fast, a -> of(a.decimal(0))));
    }

    /** The sum of two estimates, or their difference if the sign is negative. */
    public static ScalarFunction sum(int sign) {
        return ofTwo(sign < 0 ? "estimated difference" : "estimated sum", Types.DOUBLE, (left, right) -> {
            double one = FloatType.toDouble(left);
            double other = sign * FloatType.toDouble(right);
            boolean cancels = Math.abs(one + other) * CANCELLATION < Math.abs(one) + Math.abs(other);
            return FloatType.toPhysical(cancels ? Double.NaN : one + other);
        });
    }

    /** Decides a comparison, which holds for the orders that {@code holds} accepts. */
    public static ScalarFunction comparison(IntPredicate holds, double error) {
        long[] answers = {holds.test(-1) ? 1 : 0, holds.test(0) ? 1 : 0, holds.test(1) ? 1 : 0};
        return ofTwo("estimated comparison", Types.BOOLEAN, (left, right) -> {
            long order = order(FloatType.toDouble(left), FloatType.toDouble(right), error);
            return order == UNDECIDED ? UNDECIDED : answers[(int) order + 1];
        });
    }

    /** Decides the physical value of a number that is rounded to a type of this scale. */
    public static ScalarFunction rounding(Rounding rounding, SqlType type, int scale, double error) {
        double unit = (double) NumericType.powerOfTen(scale);
        double limit = Math.min(0x1p52, (double) type.maximum());
        return function("estimated rounding", List.of(Types.DOUBLE), type, (Kernel.LongUnary) value -> {
            double digits = FloatType.toDouble(value) * unit;
            double whole = rounding.whole(digits * (1 - error));
            return whole == rounding.whole(digits * (1 + error)) && Math.abs(whole) <= limit ? (long) whole : UNDECIDED;
        });
    }

    private static ScalarFunction ofTwo(String name, SqlType result, Kernel.LongBinary kernel) {
        return function(name, List.of(Types.DOUBLE, Types.DOUBLE), result, kernel);
    }

    private static ScalarFunction function(String name, List<SqlType> parameters, SqlType result, Kernel kernel) {
        return new ScalarFunction(
                name, parameters, result, Volatility.IMMUTABLE, true, ScalarFunction.Trait.INFALLIBLE, kernel);
    }
}
