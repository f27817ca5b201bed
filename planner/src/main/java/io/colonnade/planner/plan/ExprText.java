package io.colonnade.planner.plan;

import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.time.TimeContext;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Expressions as EXPLAIN shows them. */
public final class ExprText {
    private static final int LONGEST_LIST = 12;

    private ExprText() {}

    public static String of(Expr written) {
        Expr expr = Exprs.withoutRelabeling(written);
        List<Expr> operands = expr.operands();
        if (expr instanceof Column column) {
            return column.name();
        } else if (expr instanceof Expr.Constant constant) {
            return constant.value() == null ? "NULL" : literal(constant.type(), constant.value());
        } else if (expr instanceof Expr.Parameter parameter) {
            return "$" + (parameter.index() + 1);
        } else if (expr instanceof Expr.Compare compare) {
            return join(operands, " " + compare.operator().symbol() + " ");
        } else if (expr instanceof Expr.And) {
            return join(operands, " AND ");
        } else if (expr instanceof Expr.Or) {
            return "(" + join(operands, " OR ") + ")";
        } else if (expr instanceof Expr.Not not) {
            return "NOT (" + of(not.operand()) + ")";
        } else if (expr instanceof Expr.IsNull test) {
            return of(test.operand()) + " IS NULL";
        } else if (expr instanceof Expr.InList list) {
            return of(list.value()) + " IN (" + join(list.members(), ", ") + ")";
        }
        String name = expr instanceof Expr.Call call
                ? call.function().name()
                : expr.getClass().getSimpleName().toLowerCase(Locale.ROOT);
        return operands.size() == 2 && !Character.isLetter(name.charAt(0))
                ? "(" + join(operands, " " + name + " ") + ")"
                : name + "(" + join(operands, ", ") + ")";
    }

    public static String join(List<? extends Expr> exprs, String separator) {
        StringJoiner text = new StringJoiner(separator);
        for (Expr expr : exprs.subList(0, Math.min(exprs.size(), LONGEST_LIST))) {
            text.add(of(expr));
        }
        return exprs.size() > LONGEST_LIST ? text.add("...").toString() : text.toString();
    }

    private static String literal(SqlType type, Object value) {
        String text = type.format(value, TimeContext.UTC);
        return value instanceof Number && text.indexOf('-', 1) < 0 && !text.contains(":")
                ? text
                : "'" + text.replace("'", "''") + "'";
    }
}
