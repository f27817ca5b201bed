package io.colonnade.planner.functions.number;

import static io.colonnade.planner.types.Types.BIGINT;
import static io.colonnade.planner.types.Types.DOUBLE;
import static io.colonnade.planner.types.Types.INTEGER;
import static io.colonnade.planner.types.Types.NUMERIC;
import static io.colonnade.planner.types.Types.SMALLINT;
import static io.colonnade.planner.types.Types.fixedNumeric;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.Conversions;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.Kernel.LongBinary;
import io.colonnade.planner.functions.Kernel.LongUnary;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.IntegerType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/** Declares the mathematical functions and the operators on bits. */
public final class MathFunctions {
    private static final List<IntegerType> INTEGERS = List.of(SMALLINT, INTEGER, BIGINT);
    private static final double RADIANS_PER_DEGREE = Math.PI / 180;

    private MathFunctions() {}

    public static void declare(Declarations f) {
        declareRounding(f);
        declarePowers(f);
        declareAngles(f);
        declareWholeNumbers(f);
    }

    private static void declareRounding(Declarations f) {
        if (f.named("round", "The nearest whole number, or one with so many digits after the point.")) {
            Rounding.NEAREST.declare(f);
        }
        if (f.named("trunc", "Like `round`, towards zero.")) {
            Rounding.DOWN.declare(f);
        }
        if (f.named("ceil ceiling", "The least whole number that is not smaller.")) {
            Rounding.CEILING.declare(f);
        }
        if (f.named("floor", "The greatest whole number that is not larger.")) {
            Rounding.FLOOR.declare(f);
        }
        if (f.named("sign", "-1, 0 or 1.")) {
            real(f, x -> x > 0 ? 1 : x < 0 ? -1 : 0);
            f.takes(NUMERIC).infallible().specialized(fixedNumeric(0), Sign::signum);
        }
        if (f.named("scale", "The number of digits after the point.")) {
            f.takes(NUMERIC).returns(INTEGER, a -> (long) a.decimal(0).scale());
        }
        if (f.named("min_scale", "The digits after the point that the value needs.")) {
            f.takes(NUMERIC)
                    .returns(
                            INTEGER,
                            a -> Math.max(0L, a.decimal(0).stripTrailingZeros().scale()));
        }
        if (f.named("trim_scale", "The value without zeros at the end of its fraction.")) {
            exact(f, BigDecimal::stripTrailingZeros);
        }
        if (f.named(
                "width_bucket",
                "Which of so many equal ranges between two bounds holds the value; 0 or one more if none does.")) {
            f.takes(DOUBLE, DOUBLE, DOUBLE, INTEGER).returns(INTEGER, a -> {
                if (Double.isNaN(a.real(0)) || !Double.isFinite(a.real(1)) || !Double.isFinite(a.real(2))) {
                    throw badBuckets();
                }
                return bucket(a, () -> (long) (a.whole(3) * (a.real(0) - a.real(1)) / (a.real(2) - a.real(1))), DOUBLE);
            });
            f.takes(NUMERIC, NUMERIC, NUMERIC, INTEGER)
                    .returns(
                            INTEGER,
                            a -> bucket(
                                    a,
                                    () -> a.decimal(0)
                                            .subtract(a.decimal(1))
                                            .multiply(BigDecimal.valueOf(a.whole(3)))
                                            .divideToIntegralValue(a.decimal(2).subtract(a.decimal(1)))
                                            .longValue(),
                                    NUMERIC));
        }
        if (f.named("random", "A random number from 0 up to 1.")) {
            f.takes()
                    .unrepeatable()
                    .returns(DOUBLE, a -> ThreadLocalRandom.current().nextDouble());
        }
    }

    private static void declarePowers(Declarations f) {
        if (f.named("sqrt |/", "The square root.")) {
            real(f, (OnDouble & Kernel.Rising) x -> {
                if (x < 0) {
                    throw Transcendental.negativeRoot();
                }
                return Math.sqrt(x);
            });
            exact(f, Transcendental::squareRoot);
        }
        if (f.named("cbrt ||/", "The cube root.")) {
            real(f, Math::cbrt);
        }
        if (f.named("power pow ^", "The first number raised to the second.")) {
            f.takes(DOUBLE, DOUBLE).runs(DOUBLE, (LongBinary) (base, exponent) ->
                    FloatType.toPhysical(power(FloatType.toDouble(base), FloatType.toDouble(exponent))));
            f.takes(NUMERIC, NUMERIC).returns(NUMERIC, a -> Transcendental.power(a.decimal(0), a.decimal(1)));
        }
        if (f.named("exp", "e raised to the number.")) {
            real(f, x -> DOUBLE.checked(Math.exp(x), Double.isInfinite(x), Double.isInfinite(x)));
            exact(f, Transcendental::exp);
        }
        if (f.named("ln", "The natural logarithm.")) {
            real(f, x -> Math.log(Transcendental.requirePositive(x)));
            exact(f, Transcendental::ln);
        }
        if (f.named("log log10", "The logarithm to base 10, or to the base given first.")) {
            real(f, x -> Math.log10(Transcendental.requirePositive(x)));
            exact(f, x -> Transcendental.log(BigDecimal.TEN, x));
            f.takes(NUMERIC, NUMERIC).returns(NUMERIC, a -> Transcendental.log(a.decimal(0), a.decimal(1)));
        }
    }

    private static void declareAngles(Declarations f) {
        if (f.named("pi", "π.")) {
            f.takes().returns(DOUBLE, a -> Math.PI);
        }
        if (f.named("degrees", "Radians as degrees.")) {
            real(f, x -> DOUBLE.checked(x / RADIANS_PER_DEGREE, Double.isInfinite(x), x == 0));
        }
        if (f.named("radians", "Degrees as radians.")) {
            real(f, x -> DOUBLE.checked(x * RADIANS_PER_DEGREE, Double.isInfinite(x), x == 0));
        }
        if (f.named("sin", "The sine.")) {
            defined(f, Math::sin);
        }
        if (f.named("cos", "The cosine.")) {
            defined(f, Math::cos);
        }
        if (f.named("tan", "The tangent.")) {
            defined(f, Math::tan);
        }
        if (f.named("cot", "The cotangent.")) {
            defined(f, x -> 1 / Math.tan(x));
        }
        if (f.named("asin", "The inverse sine.")) {
            defined(f, Math::asin);
        }
        if (f.named("acos", "The inverse cosine.")) {
            defined(f, Math::acos);
        }
        if (f.named("atan", "The inverse tangent.")) {
            real(f, Math::atan);
        }
        if (f.named("atan2", "The angle of the point with this y and x.")) {
            f.takes(DOUBLE, DOUBLE).returns(DOUBLE, a -> Math.atan2(a.real(0), a.real(1)));
        }
        if (f.named("sinh", "The hyperbolic sine.")) {
            real(f, Math::sinh);
        }
        if (f.named("cosh", "The hyperbolic cosine.")) {
            real(f, Math::cosh);
        }
        if (f.named("asinh", "The inverse hyperbolic sine.")) {
            real(f, x -> Math.copySign(areaOf(Math.abs(x), 1), x));
        }
        if (f.named("acosh", "The inverse hyperbolic cosine.")) {
            defined(f, x -> x < 1 ? Double.NaN : areaOf(x, -1));
        }
        if (f.named("atanh", "The inverse hyperbolic tangent.")) {
            defined(f, x -> (Math.log1p(x) - Math.log1p(-x)) / 2);
        }
        if (f.named("tanh", "The hyperbolic tangent.")) {
            real(f, Math::tanh);
        }
    }

    private static void declareWholeNumbers(Declarations f) {
        if (f.named("div", "The whole part of a quotient.")) {
            f.takes(NUMERIC, NUMERIC)
                    .returns(
                            fixedNumeric(0),
                            a -> a.decimal(0).divide(Decimals.nonZero(a.decimal(1)), 0, RoundingMode.DOWN));
        }
        if (f.named("gcd", "The greatest common divisor.")) {
            onWholes(f, BigInteger::gcd);
        }
        if (f.named("lcm", "The least common multiple.")) {
            onWholes(f, (x, y) -> x.signum() == 0 ? x : x.multiply(y).abs().divide(x.gcd(y)));
        }
        if (f.named("factorial", "The product of 1 up to the number.")) {
            f.takes(BIGINT).returns(fixedNumeric(0), a -> factorial(a.whole(0)));
        }
        if (f.named("&", "Bitwise AND.")) {
            onBits(f, (x, y) -> x & y);
        }
        if (f.named("|", "Bitwise OR.")) {
            onBits(f, (x, y) -> x | y);
        }
        if (f.named("#", "Bitwise exclusive OR.")) {
            onBits(f, (x, y) -> x ^ y);
        }
        if (f.named("<<", "Shifts the bits left.")) {
            shifts(f, (x, by) -> x << by);
        }
        if (f.named(">>", "Shifts the bits right.")) {
            shifts(f, (x, by) -> x >> by);
        }
    }
    /** Adds bitwise NOT, whose symbol also matches regular expressions. */
    public static void declareComplement(Declarations f) {
        for (SqlType type : INTEGERS) {
            f.takes(type).infallible().runs(type, (LongUnary) value -> ~value);
        }
    }

    private static void real(Declarations f, OnDouble function) {
        f.takes(DOUBLE).runs(DOUBLE, function);
    }
    /** Declares a function that is an error wherever Java's is not a number. */
    private static void defined(Declarations f, DoubleUnaryOperator function) {
        real(f, x -> {
            double result = function.applyAsDouble(x);
            if (Double.isNaN(result) && !Double.isNaN(x)) {
                throw new SqlError(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "input is out of range");
            }
            return result;
        });
    }

    private static void exact(Declarations f, UnaryOperator<BigDecimal> function) {
        f.takes(NUMERIC).returns(NUMERIC, a -> NumericType.normalized(function.apply(a.decimal(0))));
    }

    private static void onBits(Declarations f, LongBinary kernel) {
        for (SqlType type : INTEGERS) {
            f.takes(type, type).infallible().runs(type, kernel);
        }
    }
    /** As in C, the distance wraps around and bits fall off the top. */
    private static void shifts(Declarations f, LongBinary shift) {
        f.takes(SMALLINT, INTEGER).runs(SMALLINT, (LongBinary) (x, by) -> (short) shift.apply(x, by & 31));
        f.takes(INTEGER, INTEGER).runs(INTEGER, (LongBinary) (x, by) -> (int) shift.apply(x, by & 31));
        f.takes(BIGINT, INTEGER).runs(BIGINT, shift);
    }

    private static void onWholes(Declarations f, java.util.function.BinaryOperator<BigInteger> function) {
        for (IntegerType type : List.of(INTEGER, BIGINT)) {
            f.takes(type, type)
                    .returns(
                            type,
                            a -> Conversions.convert(
                                    new BigDecimal(function.apply(
                                            BigInteger.valueOf(a.whole(0)), BigInteger.valueOf(a.whole(1)))),
                                    NUMERIC,
                                    type,
                                    true,
                                    a.environment()));
        }
        f.takes(NUMERIC, NUMERIC).returns(NUMERIC, a -> {
            int scale = Math.max(a.decimal(0).scale(), a.decimal(1).scale());
            return NumericType.normalized(new BigDecimal(
                    function.apply(
                            a.decimal(0).setScale(scale).unscaledValue(),
                            a.decimal(1).setScale(scale).unscaledValue()),
                    scale));
        });
    }

    /** ln(x + sqrt(x² + shift)), in forms that neither overflow nor lose small values. */
    private static double areaOf(double x, int shift) {
        if (x > 1e9) {
            return Math.log(x) + Math.log(2);
        }
        return Math.log1p(shift > 0 ? x + x * x / (1 + Math.sqrt(x * x + 1)) : x - 1 + Math.sqrt((x - 1) * (x + 1)));
    }

    private static double power(double base, double exponent) {
        Transcendental.requirePower(base, exponent, Math.floor(exponent) == exponent || Double.isNaN(exponent));
        boolean infinite = Double.isInfinite(base) || Double.isInfinite(exponent);
        return base == 1 || (base == -1 && infinite)
                ? 1
                : DOUBLE.checked(
                        exponent == 2 ? base * base : Math.pow(base, exponent), infinite, infinite || base == 0);
    }

    private static BigDecimal factorial(long number) {
        if (number < 0) {
            throw new SqlError(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "factorial of a negative number is undefined");
        }
        if (number > 32_177) {
            throw NumericType.overflow();
        }
        return new BigDecimal(LongStream.rangeClosed(2, number)
                .mapToObj(BigInteger::valueOf)
                .reduce(BigInteger.ONE, BigInteger::multiply));
    }

    private static long bucket(Arguments a, LongSupplier within, SqlType type) {
        int direction = Integer.signum(type.compare(a.value(2), a.value(1)));
        if (direction == 0 || a.whole(3) <= 0) {
            throw badBuckets();
        }
        if (direction * type.compare(a.value(0), a.value(1)) < 0) {
            return 0;
        }
        return INTEGER.checked(
                direction * type.compare(a.value(0), a.value(2)) >= 0 ? a.whole(3) + 1 : within.getAsLong() + 1);
    }

    private static SqlError badBuckets() {
        return new SqlError(
                SqlState.INVALID_ARGUMENT_FOR_WIDTH_BUCKET,
                "width_bucket needs two different finite bounds and a count above zero");
    }
}
