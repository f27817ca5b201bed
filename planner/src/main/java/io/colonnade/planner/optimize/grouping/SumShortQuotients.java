package io.colonnade.planner.optimize.grouping;

import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.functions.Casts;
import io.colonnade.planner.functions.number.ShortQuotient;
import io.colonnade.planner.functions.registry.Functions;
import io.colonnade.planner.optimize.rewrite.Calls;
import io.colonnade.planner.optimize.rewrite.Rewriter;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sums a formula that holds {@link ShortQuotient}s, such as {@code price * (1 - discount / 100.0)}, at a fixed scale,
 * and then gives the total the largest scale that any term would have had.
 */
public final class SumShortQuotients extends Rewriter {
    /** A numeric as its value, at any scale, and the scale that it shows. */
    private record Split(Expr value, Expr scale) {}

    @Override
    protected Plan rewriteNode(Plan node) {
        if (!(node instanceof Plan.Aggregate aggregate && aggregate.input() instanceof Plan.Project project)) {
            return node;
        }
        Map<Column, Expr> terms = Plans.definitions(project);
        Map<Column, Expr> scales = new LinkedHashMap<>();
        List<AggregateCall> calls = new ArrayList<>();
        List<Expr> results = new ArrayList<>(aggregate.keys());
        for (AggregateCall call : aggregate.calls()) {
            AggregateFunction.Role role = call.function().role();
            boolean adds = (role == AggregateFunction.Role.SUM || role == AggregateFunction.Role.COUNT)
                    && call.arguments().size() == 1;
            Expr term = adds && SimplifyAggregates.hasParts(call)
                    ? terms.get(call.arguments().get(0))
                    : null;
            Split split =
                    term != null && term.type().equals(Types.NUMERIC) && hasDivision(term) && !Exprs.isVolatile(term)
                            ? split(term)
                            : null;
            if (split == null) {
                calls.add(call);
                results.add(call.output());
                continue;
            }
            Column value = define(split.value, terms);
            Column total = SimplifyAggregates.once(
                    Calls.aggregate(call.function().name(), List.of(value), false, call.filter()), calls);
            if (role == AggregateFunction.Role.COUNT) {
                results.add(total);
                continue;
            }
            Expr unlessNull = new Expr.Case(
                    Types.INTEGER,
                    List.of(
                            new Expr.IsNull(value),
                            new Expr.Constant(Types.INTEGER, null),
                            define(split.scale, terms)));
            Column largest = SimplifyAggregates.once(
                    Calls.aggregate("max", List.of(define(unlessNull, scales)), false, call.filter()), calls);
            results.add(new Expr.Call(
                    Functions.scalar("round", List.of(total.type(), Types.INTEGER)), List.of(total, largest)));
        }
        if (terms.size() == project.outputs().size()) {
            return node;
        }
        Plan input = new Plan.Project(project.input(), List.copyOf(terms.keySet()), List.copyOf(terms.values()));
        return new Plan.Project(
                new Plan.Aggregate(Plans.extend(input, scales), aggregate.keys(), calls), node.outputs(), results);
    }

    private static Column define(Expr expr, Map<Column, Expr> definitions) {
        Column column = new Column("expr", expr.type());
        definitions.put(column, expr);
        return column;
    }

    private static boolean hasDivision(Expr expr) {
        boolean found = expr instanceof Expr.Call call && call.function().name().equals("/");
        for (Expr operand : expr.operands()) {
            found |= hasDivision(operand);
        }
        return found;
    }

    /** Null if some part of the expression has a scale that cannot be worked out cheaply. */
    private static @Nullable Split split(Expr expr) {
        if (!expr.type().id().isExact()) {
            return null;
        } else if (expr instanceof Expr.Constant constant && constant.value() instanceof BigDecimal number) {
            return ofFixedScale(new Expr.Constant(Types.ofLiteral(number), number));
        } else if (Casts.scale(expr.type()) >= 0) {
            return ofFixedScale(Calls.cast(expr, Casts.narrowest(expr.type(), Types.NUMERIC)));
        } else if (!(expr instanceof Expr.Call call)) {
            return null;
        } else if (Casts.isPlainCast(call.function())) {
            return split(call.operands().get(0));
        } else {
            return call.operands().size() == 2
                    ? split(
                            call.function().name(),
                            call.operands().get(0),
                            call.operands().get(1))
                    : null;
        }
    }

    private static @Nullable Split split(String operator, Expr left, Expr right) {
        if (operator.equals("/")) {
            ShortQuotient quotient = left.type() instanceof NumericType type
                            && right instanceof Expr.Constant constant
                            && constant.value() instanceof BigDecimal divisor
                    ? ShortQuotient.of(type, divisor)
                    : null;
            return quotient == null
                    ? null
                    : new Split(
                            new Expr.Call(quotient.value(), List.of(left)),
                            new Expr.Call(quotient.scale(), List.of(left)));
        }
        Split one = operator.equals("+") || operator.equals("-") || operator.equals("*") ? split(left) : null;
        Split other = one == null ? null : split(right);
        if (one == null || other == null) {
            return null;
        }
        Expr scale = operator.equals("*")
                ? Calls.operator("+", one.scale, other.scale)
                : new Expr.Call(
                        Functions.scalar("greatest", List.of(Types.INTEGER, Types.INTEGER)),
                        List.of(one.scale, other.scale));
        return new Split(Calls.operator(operator, one.value, other.value), scale);
    }

    private static Split ofFixedScale(Expr value) {
        return new Split(
                value, new Expr.Constant(Types.INTEGER, (long) value.type().scale()));
    }
}
