package io.colonnade.planner.bind;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.values.Comparisons;
import io.colonnade.planner.bind.values.OnceOnly;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds the predicates, all of which take rows as well as single values. */
final class PredicateBinder {
    private final ExpressionBinder expressions;
    private final Comparisons comparisons;

    PredicateBinder(ExpressionBinder expressions) {
        this.expressions = expressions;
        this.comparisons = new Comparisons(expressions.coercions);
    }

    /** Null if the expression is not a predicate. */
    @Nullable
    Expr bind(Expression expression) {
        if (expression instanceof Expression.Is is) {
            return is.test() == Expression.Test.NULL ? isNull(is) : isTruth(is);
        } else if (expression instanceof Expression.Distinct distinct) {
            return distinct(distinct);
        } else if (expression instanceof Expression.Between between) {
            Expr inside = between(between.value(), between.low(), between.high());
            return between.symmetric()
                    ? new Expr.Or(List.of(inside, between(between.value(), between.high(), between.low())))
                    : inside;
        } else if (expression instanceof Expression.In in) {
            return in(in);
        } else if (expression instanceof Expression.Quantified quantified) {
            return quantified.source() instanceof Expression.Subquery subquery
                    ? quantified(quantified, subquery.query())
                    : new ArrayBinder(expressions).quantified(quantified);
        }
        return null;
    }

    Expr compare(Comparison comparison, Expression left, Expression right) {
        if (!(left instanceof Expression.Row)
                || !(right instanceof Expression.Row || right instanceof Expression.Subquery)) {
            return comparisons.compare(comparison, expressions.bind(left), expressions.bind(right));
        }
        if (!(right instanceof Expression.Subquery subquery)) {
            return comparisons.rows(comparison, fields(left), fields(right));
        }
        Plan plan = expressions.subquery(subquery.query());
        Expr test = against(comparison, fields(left), plan);
        return new Expr.Scalar(new Plan.Project(plan, List.of(new Column("test", Types.BOOLEAN)), List.of(test)));
    }

    /** The fields of a row; any other expression is a row of one. */
    List<Expr> fields(Expression expression) {
        List<Expr> fields = new ArrayList<>();
        for (Expression field : expression instanceof Expression.Row row ? row.fields() : List.of(expression)) {
            List<Names.Field> whole = null;
            if (field instanceof Expression.Star star && !star.qualifier().isEmpty()) {
                whole = expressions.scope.expand(star);
            }
            if (whole == null) {
                fields.add(expressions.bind(field));
            } else {
                for (Names.Field column : whole) {
                    fields.add(column.column);
                }
            }
        }
        return fields;
    }

    private Expr distinct(Expression.Distinct distinct) {
        // As in PostgreSQL, a bare NULL asks only whether the other side is NULL, whatever its type.
        if (distinct.left() instanceof Expression.Null || distinct.right() instanceof Expression.Null) {
            Expr test = nullTest(
                    expressions.bind(distinct.left() instanceof Expression.Null ? distinct.right() : distinct.left()));
            return distinct.negated() ? test : new Expr.Not(test);
        }
        return compare(
                distinct.negated() ? Comparison.NOT_DISTINCT : Comparison.DISTINCT, distinct.left(), distinct.right());
    }

    private Expr isNull(Expression.Is is) {
        if (!(is.operand() instanceof Expression.Row)) {
            Expr value = expressions.bind(is.operand());
            if (value.type().id() == TypeId.RECORD) {
                return RowValues.isNull(value, is.negated());
            }
            return is.negated() ? new Expr.Not(nullTest(value)) : nullTest(value);
        }
        List<Expr> tests = new ArrayList<>();
        for (Expr field : fields(is.operand())) {
            tests.add(is.negated() ? new Expr.Not(nullTest(field)) : nullTest(field));
        }
        return Exprs.and(tests);
    }

    /** As in PostgreSQL, a parameter must get its type from another use. */
    private Expr nullTest(Expr value) {
        boolean open = value instanceof Expr.Parameter parameter && expressions.binder.parameters.isReal(parameter);
        return new Expr.IsNull(open ? value : expressions.coercions.resolved(value));
    }

    private Expr isTruth(Expression.Is is) {
        Expr value = expressions.condition(is.operand(), (is.negated() ? "IS NOT " : "IS ") + is.test());
        if (is.test() == Expression.Test.UNKNOWN) {
            return is.negated() ? Exprs.isNotNull(value) : new Expr.IsNull(value);
        }
        return new Expr.Compare(
                is.negated() ? Comparison.DISTINCT : Comparison.NOT_DISTINCT,
                value,
                is.test() == Expression.Test.TRUE ? Expr.Constant.TRUE : Expr.Constant.FALSE);
    }

    private Expr between(Expression value, Expression low, Expression high) {
        Expr above = compare(Comparison.GREATER_OR_EQUAL, value, low);
        OnceOnly.requireRepeatable(above);
        return new Expr.And(List.of(above, compare(Comparison.LESS_OR_EQUAL, value, high)));
    }

    /** As in PostgreSQL, the members that read no column share one type, and the others are compared one by one. */
    private Expr in(Expression.In in) {
        List<Expr> tests = new ArrayList<>();
        if (in.value() instanceof Expression.Row) {
            for (Expression member : in.members()) {
                tests.add(compare(Comparison.EQUAL, in.value(), member));
            }
            return Exprs.or(tests);
        }
        Expr value = expressions.bind(in.value());
        OnceOnly.requireRepeatable(value);
        List<Expr> fixed = new ArrayList<>();
        List<Expr> varying = new ArrayList<>();
        for (Expr member : expressions.bind(in.members())) {
            (member instanceof Expr.Constant || Exprs.columns(member).isEmpty() ? fixed : varying).add(member);
        }
        if (fixed.size() > 1) {
            tests.add(comparisons.in(value, fixed));
        } else {
            varying.addAll(0, fixed);
        }
        for (Expr member : varying) {
            Expr own = tests.isEmpty() || !Exprs.hasSubquery(value) ? value : expressions.bind(in.value());
            tests.add(comparisons.compare(Comparison.EQUAL, own, member));
        }
        return Exprs.or(tests);
    }

    private Expr quantified(Expression.Quantified quantified, Query query) {
        List<Expr> left = fields(quantified.left());
        Plan plan = expressions.subquery(query);
        Comparison comparison = Comparisons.named(quantified.symbol());
        Expr test;
        if (comparison != null) {
            test = against(quantified.all() ? comparison.negated() : comparison, left, plan);
        } else if (left.size() == 1) {
            requireWidth(plan, 1);
            test = truth(comparisons.operator(
                    quantified.symbol(), left.get(0), plan.outputs().get(0)));
            test = quantified.all() ? new Expr.Not(test) : test;
        } else {
            throw SqlError.unsupported("operator " + quantified.symbol() + " on rows");
        }
        return quantified.all() ? new Expr.Not(new Expr.Any(plan, test)) : new Expr.Any(plan, test);
    }

    static Expr truth(Expr test) {
        if (test.type().id() != TypeId.BOOLEAN) {
            throw new SqlError(SqlState.WRONG_OBJECT_TYPE, "op ANY/ALL requires operator to yield boolean");
        }
        return test;
    }

    private Expr against(Comparison comparison, List<Expr> left, Plan plan) {
        requireWidth(plan, left.size());
        return comparisons.rows(comparison, left, List.copyOf(plan.outputs()));
    }

    private static void requireWidth(Plan plan, int width) {
        int actual = plan.outputs().size();
        if (actual != width) {
            throw new SqlError(
                    SqlState.SYNTAX_ERROR, "subquery has too " + (actual > width ? "many" : "few") + " columns");
        }
    }
}
