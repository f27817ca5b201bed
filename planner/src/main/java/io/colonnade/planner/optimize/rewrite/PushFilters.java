package io.colonnade.planner.optimize.rewrite;

import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.JoinKind;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Moves each condition as near to the tables as NULLs allow. A WHERE condition never enters the optional side of an
 * outer join, since {@code coalesce(x, 0) = 0} must see the padded rows; if it rejects them, the join stops being outer.
 */
public final class PushFilters {
    private PushFilters() {}

    public static Plan rewrite(Plan plan) {
        return push(plan, List.of());
    }

    private static Plan push(Plan plan, List<Expr> conjuncts) {
        if (plan instanceof Plan.Filter filter && !Exprs.isVolatile(filter.condition())) {
            return push(filter.input(), Plans.concat(Exprs.conjuncts(filter.condition()), conjuncts));
        } else if (plan instanceof Plan.Filter filter) {
            List<Expr> own = Exprs.conjuncts(filter.condition());
            List<Expr> steady = takeIf(own, conjunct -> !Exprs.isVolatile(conjunct));
            return Plans.filter(push(filter.input(), steady), Plans.concat(own, conjuncts));
        } else if (plan instanceof Plan.Join join) {
            return pushIntoJoin(join, new ArrayList<>(conjuncts));
        } else if (plan instanceof Plan.With with) {
            return new Plan.With(with.rows(), rewrite(with.definition()), push(with.body(), conjuncts));
        } else if (plan instanceof Plan.UnionAll union) {
            List<Plan> inputs = new ArrayList<>();
            for (Plan input : union.inputs()) {
                inputs.add(pushRenamed(input, conjuncts, Plans.pairs(union.outputs(), input.outputs())));
            }
            return union.withInputs(inputs);
        } else if (plan instanceof Plan.Project project
                && !project.expressions().stream().anyMatch(Exprs::isVolatile)) {
            return project.withInput(pushRenamed(project.input(), conjuncts, Plans.definitions(project)));
        }
        List<Expr> staying = new ArrayList<>(conjuncts);
        List<Column> passable = conjuncts.isEmpty() ? null : passableColumns(plan);
        List<Expr> passing = passable == null ? List.of() : takeOn(staying, passable);
        List<Plan> inputs = new ArrayList<>();
        for (Plan input : plan.inputs()) {
            inputs.add(push(input, passing));
        }
        return Plans.filter(Plans.withInputs(plan, inputs), staying);
    }

    private static Plan pushRenamed(Plan input, List<Expr> conjuncts, Map<Column, ? extends Expr> renaming) {
        return push(
                input,
                conjuncts.isEmpty() ? conjuncts : Exprs.conjuncts(Exprs.substitute(Exprs.and(conjuncts), renaming)));
    }

    /** The columns on which a condition means the same beneath the node; null if none may pass. */
    private static @Nullable List<Column> passableColumns(Plan plan) {
        if (plan instanceof Plan.Sort || plan instanceof Plan.Expand) {
            return plan.inputs().get(0).outputs();
        }
        List<Column> keys = plan instanceof Plan.Aggregate aggregate
                ? aggregate.keys()
                : plan instanceof Plan.Window window ? window.partition() : List.of();
        // Values that are equal but not the same, such as 1.0 and 1.00, share a group that a condition could split.
        return keys.isEmpty()
                ? null
                : keys.stream().filter(key -> key.type().isPlain()).toList();
    }

    private static Plan pushIntoJoin(Plan.Join join, List<Expr> above) {
        List<Column> leftColumns = join.left().outputs();
        List<Column> rightColumns = join.right().outputs();
        JoinKind kind = strengthened(join.kind(), Exprs.and(above), leftColumns, rightColumns);
        List<Expr> on = Exprs.conjuncts(join.condition());
        if (kind == JoinKind.INNER) {
            on.addAll(above);
            above.clear();
        }
        List<Expr> toLeft = kind.keepsUnmatchedRight() ? new ArrayList<>() : takeOn(above, leftColumns);
        List<Expr> toRight = kind == JoinKind.RIGHT ? takeOn(above, rightColumns) : new ArrayList<>();
        on.addAll(ImpliedConditions.acrossEqualities(
                on,
                Plans.concat(toLeft, toRight),
                kind.keepsUnmatchedLeft() ? rightColumns : kind.keepsUnmatchedRight() ? leftColumns : null));
        if (!kind.keepsUnmatchedLeft()) {
            toLeft.addAll(takeOn(on, leftColumns));
            toLeft.addAll(ImpliedConditions.withinAlternatives(on, leftColumns));
        }
        if (!kind.keepsUnmatchedRight()) {
            toRight.addAll(takeOn(on, rightColumns));
            toRight.addAll(ImpliedConditions.withinAlternatives(on, rightColumns));
        }
        Plan left = kind.keepsUnmatchedLeft() ? join.left() : withoutRejectedPadding(join.left(), Exprs.and(on));
        Plan right = kind.keepsUnmatchedRight() ? join.right() : withoutRejectedPadding(join.right(), Exprs.and(on));
        return Plans.filter(
                new Plan.Join(kind, push(left, toLeft), push(right, toRight), Exprs.and(on), join.mark()), above);
    }

    /** Strengthens the outer joins beneath a condition that stays above them. */
    private static Plan withoutRejectedPadding(Plan plan, Expr above) {
        if (!(plan instanceof Plan.Join join) || Exprs.isTrue(above)) {
            return plan;
        }
        JoinKind kind = join.kind() == JoinKind.INNER
                ? join.kind()
                : strengthened(
                        join.kind(), above, join.left().outputs(), join.right().outputs());
        Plan left = kind.keepsUnmatchedRight() ? join.left() : withoutRejectedPadding(join.left(), above);
        Plan right = kind == JoinKind.INNER || kind == JoinKind.RIGHT
                ? withoutRejectedPadding(join.right(), above)
                : join.right();
        return new Plan.Join(kind, left, right, join.condition(), join.mark());
    }

    private static JoinKind strengthened(
            JoinKind kind, Expr above, List<Column> leftColumns, List<Column> rightColumns) {
        if (kind != JoinKind.LEFT && kind != JoinKind.RIGHT && kind != JoinKind.FULL) {
            return kind;
        }
        boolean keepsLeft = kind.keepsUnmatchedLeft() && !Exprs.rejectsNulls(above, rightColumns);
        boolean keepsRight = kind.keepsUnmatchedRight() && !Exprs.rejectsNulls(above, leftColumns);
        return keepsLeft
                ? (keepsRight ? JoinKind.FULL : JoinKind.LEFT)
                : (keepsRight ? JoinKind.RIGHT : JoinKind.INNER);
    }

    private static List<Expr> takeOn(List<Expr> conjuncts, List<Column> columns) {
        return conjuncts.isEmpty()
                ? new ArrayList<>()
                : takeIf(conjuncts, conjunct -> Exprs.readsOnly(conjunct, columns) && !Exprs.isVolatile(conjunct));
    }

    /** Moves the matching conjuncts to a new list. */
    private static List<Expr> takeIf(List<Expr> conjuncts, Predicate<Expr> matches) {
        List<Expr> taken = new ArrayList<>();
        conjuncts.removeIf(conjunct -> matches.test(conjunct) && taken.add(conjunct));
        return taken;
    }
}
