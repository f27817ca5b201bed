package io.colonnade.planner.optimize.rewrite;

import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Drops the columns, aggregates and window functions that nothing reads. Volatile calls stay, for their effects. */
public final class PruneColumns {
    private PruneColumns() {}

    public static Plan rewrite(Plan plan) {
        return exactly(plan, plan.outputs());
    }

    private static Plan exactly(Plan plan, List<Column> columns) {
        return Plans.keep(prune(plan, new HashSet<>(columns)), columns);
    }

    /** A plan with at least those of its columns that are {@code needed}; the set grows on the way down. */
    private static Plan prune(Plan plan, Set<Column> needed) {
        if (plan instanceof Plan.UnionAll union) {
            List<Integer> places = placesNeeded(union.outputs(), needed);
            List<Plan> inputs = new ArrayList<>();
            for (Plan input : union.inputs()) {
                inputs.add(exactly(input, at(input.outputs(), places)));
            }
            return new Plan.UnionAll(inputs, at(union.outputs(), places));
        } else if (plan instanceof Plan.With with) {
            return pruneWith(with, needed);
        } else if (plan instanceof Plan.Recursion recursion) {
            return recursion.withInputs(List.of(rewrite(recursion.seed()), rewrite(recursion.step())));
        }
        Plan node = withoutUnneeded(plan, needed);
        if (node instanceof Plan.Window window && window.calls().isEmpty()) {
            return prune(window.input(), needed);
        }
        needed.addAll(Plans.columnsRead(node));
        List<Plan> inputs = new ArrayList<>();
        for (Plan input : node.inputs()) {
            inputs.add(prune(input, needed));
        }
        return Plans.withInputs(node, inputs);
    }

    private static Plan withoutUnneeded(Plan plan, Set<Column> needed) {
        if (plan instanceof Plan.Scan scan) {
            List<Integer> places = placesNeeded(scan.outputs(), needed);
            return new Plan.Scan(scan.relation(), at(scan.outputs(), places), at(scan.ordinals(), places));
        } else if (plan instanceof Plan.FileScan scan) {
            List<Integer> places = placesNeeded(scan.outputs(), needed);
            return new Plan.FileScan(scan.file(), at(scan.outputs(), places), at(scan.ordinals(), places));
        } else if (plan instanceof Plan.Project project) {
            for (int i = 0; i < project.outputs().size(); i++) {
                if (Exprs.isVolatile(project.expressions().get(i))) {
                    needed.add(project.outputs().get(i));
                }
            }
            List<Integer> places = placesNeeded(project.outputs(), needed);
            return new Plan.Project(project.input(), at(project.outputs(), places), at(project.expressions(), places));
        } else if (plan instanceof Plan.Aggregate aggregate) {
            List<Column> outputs = aggregate.outputs();
            List<Integer> places = placesNeeded(outputs.subList(aggregate.keys().size(), outputs.size()), needed);
            return new Plan.Aggregate(aggregate.input(), aggregate.keys(), at(aggregate.calls(), places));
        } else if (plan instanceof Plan.Window window) {
            return new Plan.Window(
                    window.input(),
                    window.partition(),
                    window.order(),
                    window.calls().stream()
                            .filter(call -> needed.contains(call.output()))
                            .toList());
        }
        return plan;
    }

    /** The definition keeps the columns that any of its readers needs. */
    private static Plan pruneWith(Plan.With with, Set<Column> needed) {
        Plan body = prune(with.body(), needed);
        Set<Integer> places = new TreeSet<>();
        new Rewriter() {
            @Override
            protected Plan rewriteNode(Plan node) {
                if (node instanceof Plan.SharedScan scan && scan.rows() == with.rows()) {
                    places.addAll(placesNeeded(scan.outputs(), columnsUsed(body, new HashSet<>(needed))));
                }
                return node;
            }
        }.rewrite(body);
        Plan narrowed = new Rewriter() {
            @Override
            protected Plan rewriteNode(Plan node) {
                return node instanceof Plan.SharedScan scan && scan.rows() == with.rows()
                        ? new Plan.SharedScan(scan.rows(), at(scan.outputs(), places))
                        : node;
            }
        }.rewrite(body);
        return new Plan.With(
                with.rows(), exactly(with.definition(), at(with.definition().outputs(), places)), narrowed);
    }

    /** Adds every column that the plan reads, by name or by position. */
    private static Set<Column> columnsUsed(Plan plan, Set<Column> into) {
        into.addAll(Plans.columnsRead(plan));
        for (Plan input : plan.inputs()) {
            if (plan instanceof Plan.UnionAll
                    || plan instanceof Plan.Recursion
                    || (plan instanceof Plan.With with && input == with.definition())) {
                into.addAll(input.outputs());
            }
            columnsUsed(input, into);
        }
        return into;
    }

    private static List<Integer> placesNeeded(List<Column> columns, Set<Column> needed) {
        List<Integer> places = new ArrayList<>();
        for (int place = 0; place < columns.size(); place++) {
            if (needed.contains(columns.get(place))) {
                places.add(place);
            }
        }
        return places;
    }

    private static <T> List<T> at(List<T> all, Collection<Integer> places) {
        List<T> chosen = new ArrayList<>(places.size());
        for (int place : places) {
            chosen.add(all.get(place));
        }
        return chosen;
    }
}
