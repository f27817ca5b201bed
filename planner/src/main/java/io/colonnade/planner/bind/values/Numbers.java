package io.colonnade.planner.bind.values;

import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Literals;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.TimeContext;
import java.math.BigDecimal;

/** The types and values of numeric literals. */
public final class Numbers {
    private Numbers() {}

    /** The narrowest of integer, bigint and numeric that holds the literal. */
    public static Expr.Constant constant(Expression.Literal literal, Literals literals) {
        String text = literals.text(literal.slot());
        boolean whole = isDigits(text);
        if (whole && text.length() <= NumericType.LONG_DIGITS) {
            return integer(literal.negated() ? -Long.parseLong(text) : Long.parseLong(text));
        }
        BigDecimal magnitude = (BigDecimal) Types.NUMERIC.parse(text, TimeContext.UTC);
        BigDecimal value = literal.negated() ? magnitude.negate() : magnitude;
        return whole && value.unscaledValue().bitLength() < Long.SIZE
                ? integer(value.longValue())
                : new Expr.Constant(Types.ofLiteral(value), value);
    }

    public static Expr.Constant integer(long value) {
        return new Expr.Constant(value == (int) value ? Types.INTEGER : Types.BIGINT, value);
    }

    private static boolean isDigits(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return true;
    }
}
