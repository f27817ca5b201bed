package io.colonnade.planner.optimize.join;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.optimize.rewrite.ImpliedConditions;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.JoinKind;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A run of joins as items that can be joined in any order, and the conditions between them. Sets of items are bit
 * masks. The right side of a left, semi, anti or mark join is an item too, but one that can only be attached to a set
 * that holds everything its condition reads.
 */
final class JoinGraph {
    static final int MOST_ITEMS = Long.SIZE;

    /** {@code attachment} is the join that brings the item in, unless that is an inner one. */
    record Item(Plan plan, Plan.@Nullable Join attachment, long needs) {}

    record Condition(Expr expr, long items) {}

    /** Columns of different items that conditions make equal. Any two of them can join their items. */
    record Equality(List<Column> columns, long items) {}

    final List<Item> items = new ArrayList<>();
    final List<Condition> conditions = new ArrayList<>();
    final List<Equality> equalities = new ArrayList<>();
    private final Map<Column, Integer> itemOfColumn = new HashMap<>();
    private final List<Expr> conjuncts = new ArrayList<>();
    private final UnaryOperator<Plan> orderInside;
    private int splitsLeft = MOST_ITEMS - 1;

    JoinGraph(Plan root, UnaryOperator<Plan> orderInside) {
        this.orderInside = orderInside;
        flatten(root);
        for (Expr conjunct : conjuncts) {
            List<Column> pair = ImpliedConditions.equatedColumns(conjunct);
            if (pair.isEmpty() || !addEquality(pair.get(0), pair.get(1))) {
                conditions.add(new Condition(conjunct, itemsReadBy(conjunct)));
            }
        }
    }

    /** Whether the node is one that a graph takes apart. A correlated single join stays put, since it can fail on a row. */
    static boolean isReorderable(Plan plan) {
        if (plan instanceof Plan.Filter filter) {
            return !Exprs.isVolatile(filter.condition()) && isReorderable(filter.input());
        }
        return plan instanceof Plan.Join join
                && join.kind() != JoinKind.FULL
                && (join.kind() != JoinKind.SINGLE || Exprs.isTrue(join.condition()))
                && !Exprs.isVolatile(join.condition());
    }

    int itemOf(Column column) {
        return requireNonNull(itemOfColumn.get(column));
    }

    private void flatten(Plan plan) {
        if (!isReorderable(plan) || splitsLeft == 0) {
            add(plan, null);
        } else if (plan instanceof Plan.Filter filter) {
            flatten(filter.input());
            conjuncts.addAll(Exprs.conjuncts(filter.condition()));
        } else if (plan instanceof Plan.Join join && join.kind() == JoinKind.RIGHT) {
            flatten(join.asLeftJoin());
        } else if (plan instanceof Plan.Join join) {
            splitsLeft--;
            flatten(join.left());
            if (join.kind() == JoinKind.INNER) {
                flatten(join.right());
                conjuncts.addAll(Exprs.conjuncts(join.condition()));
            } else {
                add(join.right(), join);
            }
        }
    }

    private void add(Plan plan, Plan.@Nullable Join attachment) {
        long needs = 0;
        for (Expr expr : attachment == null ? List.<Expr>of() : Plans.expressions(attachment)) {
            needs |= itemsReadBy(expr);
        }
        for (Column column : plan.outputs()) {
            itemOfColumn.put(column, items.size());
        }
        if (attachment != null && attachment.mark() != null) {
            itemOfColumn.put(attachment.mark().output(), items.size());
        }
        items.add(new Item(orderInside.apply(plan), attachment, needs));
    }

    private long itemsReadBy(Expr expr) {
        long read = 0;
        for (Column column : Exprs.columns(expr)) {
            Integer item = itemOfColumn.get(column);
            read |= item == null ? 0 : 1L << item;
        }
        return read;
    }

    /** False if the equality has to stay a condition: it reads an attached item, or would put two columns of one item in a class. */
    private boolean addEquality(Column left, Column right) {
        if (items.get(itemOf(left)).attachment != null || items.get(itemOf(right)).attachment != null) {
            return false;
        }
        Equality first = classOf(left);
        Equality second = classOf(right);
        if ((first.items & second.items) != 0) {
            return first.columns.contains(right);
        }
        equalities.removeIf(equality -> equality == first || equality == second);
        equalities.add(new Equality(Plans.concat(first.columns, second.columns), first.items | second.items));
        return true;
    }

    private Equality classOf(Column column) {
        for (Equality equality : equalities) {
            if (equality.columns.contains(column)) {
                return equality;
            }
        }
        return new Equality(List.of(column), 1L << itemOf(column));
    }
}
