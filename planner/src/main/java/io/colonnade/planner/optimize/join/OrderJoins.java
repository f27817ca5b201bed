package io.colonnade.planner.optimize.join;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.optimize.estimate.Estimator;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.JoinKind;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.StatementContext;
import java.util.ArrayList;
import java.util.List;

/** Rebuilds each run of joins in the order that the estimates make cheapest, with each condition as early as it can be. */
public final class OrderJoins {
    private final Estimator estimator;
    private final StatementContext context;

    public OrderJoins(Estimator estimator, StatementContext context) {
        this.estimator = estimator;
        this.context = context;
    }

    public Plan rewrite(Plan plan) {
        if (!JoinGraph.isReorderable(plan)) {
            return rewriteInputs(plan);
        }
        context.cancellation().check();
        JoinGraph graph = new JoinGraph(plan, this::rewrite);
        JoinSearch.Tree tree = new JoinSearch(graph, new JoinSizes(graph, estimator)).best();
        return Plans.keep(build(tree, graph, new ArrayList<>(graph.conditions)), plan.outputs());
    }

    private Plan rewriteInputs(Plan plan) {
        List<Plan> inputs = new ArrayList<>();
        for (Plan input : plan.inputs()) {
            inputs.add(rewrite(input));
        }
        return Plans.withInputs(plan, inputs);
    }

    /** Takes from {@code unplaced} the conditions that the tree's items can answer. */
    private Plan build(JoinSearch.Tree tree, JoinGraph graph, List<JoinGraph.Condition> unplaced) {
        JoinSearch.Tree leftTree = tree.left();
        JoinSearch.Tree rightTree = tree.right();
        if (leftTree == null || rightTree == null) {
            return Plans.filter(itemOf(tree, graph).plan(), take(unplaced, tree.items()));
        }
        Plan left = build(leftTree, graph, unplaced);
        Plan.Join attachment =
                rightTree.left() == null ? itemOf(rightTree, graph).attachment() : null;
        Plan joined;
        if (attachment != null) {
            Plan attached =
                    attachment.withInputs(List.of(left, itemOf(rightTree, graph).plan()));
            joined = Plans.filter(attached, take(unplaced, tree.items()));
        } else {
            Plan right = build(rightTree, graph, unplaced);
            List<Expr> conjuncts = new ArrayList<>();
            for (JoinGraph.Equality equality : graph.equalities) {
                if ((equality.items() & leftTree.items()) != 0 && (equality.items() & rightTree.items()) != 0) {
                    conjuncts.add(new Expr.Compare(
                            Comparison.EQUAL,
                            memberIn(leftTree, equality, graph),
                            memberIn(rightTree, equality, graph)));
                }
            }
            joined = new Plan.Join(
                    JoinKind.INNER, left, right, Exprs.and(Plans.concat(conjuncts, take(unplaced, tree.items()))));
        }
        estimator.record(joined, tree.rows());
        return joined;
    }

    private static JoinGraph.Item itemOf(JoinSearch.Tree leaf, JoinGraph graph) {
        return graph.items.get(Long.numberOfTrailingZeros(leaf.items()));
    }

    /** The member from the largest item, whose scan gains most from the join's filter. */
    private Column memberIn(JoinSearch.Tree tree, JoinGraph.Equality equality, JoinGraph graph) {
        Column chosen = null;
        double largest = 0;
        for (Column column : equality.columns()) {
            double rows = estimator.rows(graph.items.get(graph.itemOf(column)).plan());
            if ((tree.items() >>> graph.itemOf(column) & 1) != 0 && rows > largest) {
                chosen = column;
                largest = rows;
            }
        }
        return requireNonNull(chosen);
    }

    private static List<Expr> take(List<JoinGraph.Condition> unplaced, long items) {
        List<Expr> taken = new ArrayList<>();
        unplaced.removeIf(condition -> (condition.items() & ~items) == 0 && taken.add(condition.expr()));
        return taken;
    }
}
