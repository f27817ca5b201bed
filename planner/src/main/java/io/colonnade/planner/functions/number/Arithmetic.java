package io.colonnade.planner.functions.number;

import io.colonnade.planner.functions.CallSite;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.Kernel.Body;
import io.colonnade.planner.functions.Kernel.LongBinary;
import io.colonnade.planner.functions.Overload;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.ScalarFunction.Trait;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.IntegerType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import java.math.BigDecimal;
import java.util.List;

/** The five binary operators, on every type of number. */
public enum Arithmetic implements Overload.Specializer {
    ADD(Trait.ADD),
    SUBTRACT(Trait.SUBTRACT),
    MULTIPLY(Trait.MULTIPLY),
    DIVIDE(Trait.NONE),
    MODULO(Trait.NONE);

    private final Trait trait;

    Arithmetic(Trait trait) {
        this.trait = trait;
    }

    public void declare(Declarations f) {
        for (SqlType type : List.of(Types.SMALLINT, Types.INTEGER, Types.BIGINT, Types.NUMERIC)) {
            f.takes(type, type).specialized(type, this);
        }
        if (this != MODULO) {
            f.takes(Types.REAL, Types.REAL).specialized(Types.REAL, this);
            f.takes(Types.REAL, Types.DOUBLE).specialized(Types.DOUBLE, this);
            f.takes(Types.DOUBLE, Types.REAL).specialized(Types.DOUBLE, this);
            f.takes(Types.DOUBLE, Types.DOUBLE).specialized(Types.DOUBLE, this);
        }
    }

    @Override
    public ScalarFunction specialize(CallSite call) {
        if (call.result() instanceof IntegerType type) {
            return call.with(trait).runs(onIntegers(type));
        }
        return call.result() instanceof FloatType type ? call.runs(onFloats(type)) : onNumerics(call);
    }

    private LongBinary onIntegers(IntegerType type) {
        return switch (this) {
            case ADD ->
                (left, right) -> {
                    long sum = left + right;
                    return checked(type, sum, ((left ^ sum) & (right ^ sum)) < 0);
                };
            case SUBTRACT ->
                (left, right) -> {
                    long difference = left - right;
                    return checked(type, difference, ((left ^ right) & (left ^ difference)) < 0);
                };
            case MULTIPLY ->
                (left, right) -> checked(type, left * right, Math.multiplyHigh(left, right) != (left * right) >> 63);
            case DIVIDE -> (left, right) -> checked(type, left / nonZero(right), left == Long.MIN_VALUE && right == -1);
            case MODULO -> (left, right) -> left % nonZero(right);
        };
    }

    private static long checked(IntegerType type, long result, boolean wrapped) {
        if (wrapped) {
            throw type.outOfRange();
        }
        return type.checked(result);
    }

    private static long nonZero(long divisor) {
        if (divisor == 0) {
            throw Decimals.divisionByZero();
        }
        return divisor;
    }

    private Kernel onFloats(FloatType type) {
        return type.id() == TypeId.DOUBLE
                ? new Kernel.Hastened(new DoubleArithmetic(this), withChecks(type))
                : withChecks(type);
    }

    private LongBinary withChecks(FloatType type) {
        return switch (this) {
            case ADD ->
                (left, right) -> FloatType.toPhysical(add(type, FloatType.toDouble(left), FloatType.toDouble(right)));
            case SUBTRACT ->
                (left, right) -> FloatType.toPhysical(add(type, FloatType.toDouble(left), -FloatType.toDouble(right)));
            case MULTIPLY ->
                (left, right) ->
                        FloatType.toPhysical(multiply(type, FloatType.toDouble(left), FloatType.toDouble(right)));
            case DIVIDE, MODULO ->
                (left, right) ->
                        FloatType.toPhysical(divide(type, FloatType.toDouble(left), FloatType.toDouble(right)));
        };
    }

    public static double add(FloatType type, double left, double right) {
        return type.checked(left + right, Double.isInfinite(left) || Double.isInfinite(right), true);
    }

    private static double multiply(FloatType type, double left, double right) {
        return type.checked(left * right, Double.isInfinite(left) || Double.isInfinite(right), left == 0 || right == 0);
    }

    private static double divide(FloatType type, double left, double right) {
        if (right == 0 && !Double.isNaN(left)) {
            throw Decimals.divisionByZero();
        }
        return type.checked(left / right, Double.isInfinite(left), left == 0 || Double.isInfinite(right));
    }

    private ScalarFunction onNumerics(CallSite call) {
        NumericType left = call.numeric(0);
        NumericType right = call.numeric(1);
        Body wide = arguments -> NumericType.normalized(onDecimals(arguments.decimal(0), arguments.decimal(1)));
        if (this == DIVIDE) {
            return call.taking(0, left).taking(1, right).runs(wide);
        }
        int scale = this == MULTIPLY ? left.scale() + right.scale() : Math.max(left.scale(), right.scale());
        if (left.scale() < 0 || right.scale() < 0 || scale > NumericType.MAX_SCALE) {
            return call.runs(new Kernel.Widening((LongBinary) this::onTagged, wide));
        }
        NumericType result = Types.fixedNumeric(scale);
        call.taking(0, this == MULTIPLY ? left : result).taking(1, this == MULTIPLY ? right : result);
        return call.giving(result).with(trait).runs(new Kernel.Widening(onUnscaled(), wide));
    }

    private LongBinary onUnscaled() {
        return switch (this) {
            case ADD -> Math::addExact;
            case SUBTRACT -> Math::subtractExact;
            case MULTIPLY -> Math::multiplyExact;
            case DIVIDE, MODULO -> (left, right) -> left % nonZero(right);
        };
    }

    private long onTagged(long left, long right) {
        int leftScale = NumericType.scaleOf(left);
        int rightScale = NumericType.scaleOf(right);
        if (this == MULTIPLY) {
            return NumericType.tag(
                    Math.multiplyExact(NumericType.unscaledOf(left), NumericType.unscaledOf(right)),
                    leftScale + rightScale);
        }
        int scale = Math.max(leftScale, rightScale);
        long one = NumericType.rescale(NumericType.unscaledOf(left), leftScale, scale);
        long other = NumericType.rescale(NumericType.unscaledOf(right), rightScale, scale);
        return NumericType.tag(
                this == ADD
                        ? Math.addExact(one, other)
                        : this == SUBTRACT ? Math.subtractExact(one, other) : one % nonZero(other),
                scale);
    }

    private BigDecimal onDecimals(BigDecimal left, BigDecimal right) {
        return switch (this) {
            case ADD -> left.add(right);
            case SUBTRACT -> left.subtract(right);
            case MULTIPLY -> left.multiply(right);
            case DIVIDE -> Decimals.divide(left, right);
            case MODULO -> Decimals.remainder(left, right);
        };
    }
}
