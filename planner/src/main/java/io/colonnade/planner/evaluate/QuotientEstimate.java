package io.colonnade.planner.evaluate;

import io.colonnade.planner.functions.Casts;
import io.colonnade.planner.functions.number.Estimates;
import io.colonnade.planner.functions.number.Rounding;
import io.colonnade.planner.functions.registry.Functions;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Restates a comparison or rounding of numeric quotients in doubles. A quotient has more digits than a long holds and is
 * slow to make, but an estimate settles nearly every row: see {@link Estimates}.
 */
final class QuotientEstimate {
    /** Beyond this, too many rows would stay undecided. */
    private static final double LARGEST_ERROR = 1e-7;

    private int operands;
    private int sums;

    private QuotientEstimate() {}

    /** An expression that gives the same physical values or {@link Estimates#UNDECIDED}; null if there is none. */
    static @Nullable Expr decisionFor(Expr expr) {
        if (expr instanceof Expr.Compare compare) {
            return !compare.operator().isNullSafe() && (hasQuotient(compare.left()) || hasQuotient(compare.right()))
                    ? new QuotientEstimate().comparison(compare)
                    : null;
        }
        if (!(expr instanceof Expr.Call call) || !expr.type().id().isExact() || Casts.roundsToTens(expr.type())) {
            return null;
        }
        Rounding rounding = Casts.isPlainCast(call.function()) ? Rounding.NEAREST : Rounding.of(call.function());
        int scale = Casts.scale(call.type());
        return rounding != null
                        && scale >= 0
                        && scale <= NumericType.LONG_DIGITS
                        && hasQuotient(call.operands().get(0))
                ? new QuotientEstimate().rounding(call, rounding, scale)
                : null;
    }

    private @Nullable Expr comparison(Expr.Compare compare) {
        List<Expr> sides = List.of(estimate(compare.left()), estimate(compare.right()));
        return isSound(compare) ? new Expr.Call(Estimates.comparison(compare.operator()::holds, error()), sides) : null;
    }

    private @Nullable Expr rounding(Expr.Call call, Rounding rounding, int scale) {
        List<Expr> value = List.of(estimate(call.operands().get(0)));
        return isSound(call) ? new Expr.Call(Estimates.rounding(rounding, call.type(), scale, error()), value) : null;
    }

    private boolean isSound(Expr exact) {
        return operands <= Estimates.MOST_OPERANDS && error() <= LARGEST_ERROR && !Exprs.isVolatile(exact);
    }

    /** Each operand has one conversion and one operation. */
    private double error() {
        return 2 * operands * Estimates.ERROR * Math.pow(Estimates.CANCELLATION, sums);
    }

    private static boolean hasQuotient(Expr expr) {
        String operator = operatorOf(expr);
        if (expr instanceof Expr.Case choice) {
            for (int i = 0; i < choice.operands().size(); i++) {
                if (choice.isResult(i) && hasQuotient(choice.operands().get(i))) {
                    return true;
                }
            }
        } else if (operator != null || expr instanceof Expr.Coalesce) {
            for (Expr operand : expr.operands()) {
                if ("/".equals(operator) || hasQuotient(operand)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The name of a function of numerics that has a counterpart for estimates. */
    private static @Nullable String operatorOf(Expr expr) {
        if (!(expr instanceof Expr.Call call && call.type() instanceof NumericType)) {
            return null;
        }
        return switch (call.function().name()) {
            case "+", "-", "*", "/", "abs" -> call.function().name();
            default -> null;
        };
    }

    private Expr estimate(Expr expr) {
        if (operands > Estimates.MOST_OPERANDS || !hasQuotient(expr)) {
            return converted(expr);
        }
        List<Expr> parts = new ArrayList<>(expr.operands());
        for (int i = 0; i < parts.size(); i++) {
            if (!(expr instanceof Expr.Case choice) || choice.isResult(i)) {
                parts.set(i, estimate(parts.get(i)));
            }
        }
        String operator = operatorOf(expr);
        if (operator == null) {
            return expr instanceof Expr.Case
                    ? new Expr.Case(Types.DOUBLE, parts)
                    : new Expr.Coalesce(Types.DOUBLE, parts);
        } else if (parts.size() == 2 && (operator.equals("+") || operator.equals("-"))) {
            sums++;
            return new Expr.Call(Estimates.sum(operator.equals("+") ? 1 : -1), parts);
        }
        return new Expr.Call(Functions.scalar(operator, Collections.nCopies(parts.size(), Types.DOUBLE)), parts);
    }

    private Expr converted(Expr exact) {
        if (Exprs.isNull(exact)) {
            return new Expr.Constant(Types.DOUBLE, null);
        } else if (exact instanceof Expr.Call cast
                && Casts.isPlainCast(cast.function())
                && cast.type().equals(Types.NUMERIC)
                && cast.operands().get(0).type().id().isExact()) {
            return converted(cast.operands().get(0));
        }
        operands++;
        // An integer is held as a whole numeric is.
        return exact instanceof Expr.Constant constant && constant.value() instanceof BigDecimal number
                ? new Expr.Constant(Types.DOUBLE, Estimates.of(number))
                : new Expr.Call(
                        Estimates.conversion((NumericType) Casts.narrowest(exact.type(), Types.NUMERIC)),
                        List.of(exact));
    }
}
