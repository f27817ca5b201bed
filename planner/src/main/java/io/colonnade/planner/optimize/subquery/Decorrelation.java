package io.colonnade.planner.optimize.subquery;

import io.colonnade.planner.optimize.rewrite.Calls;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.JoinKind;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.SharedRows;
import io.colonnade.planner.plan.WindowCall;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a correlated plan so that it gives its rows for all outer values at once, each row tagged with its values
 * (Neumann and Kemper, "Unnesting Arbitrary Queries", 2015). The values come from the plan's own columns where
 * equalities supply them, and otherwise from the distinct values of the outer side, the domain.
 */
final class Decorrelation {
    private final Plan outerSide;
    private final List<Column> outer;
    private final SharedRows outerRows = new SharedRows("outer rows");
    private final Set<SharedRows> tagged = new HashSet<>();
    /** A computed value or a scalar subquery inside must not fail over rows that no outer row asks for. */
    private final boolean needsDomain;

    private boolean usesDomain;

    /**
     * @param tags the column that stands for each outer column
     * @param tagsPresent whether no tag is ever NULL
     */
    record Freed(Plan plan, List<Column> tags, boolean tagsPresent) {
        Freed on(Plan other) {
            return new Freed(other, tags, tagsPresent);
        }

        List<Expr> matching(List<Column> values) {
            List<Expr> conditions = new ArrayList<>();
            for (int i = 0; i < tags.size(); i++) {
                conditions.add(new Expr.Compare(
                        tagsPresent ? Comparison.EQUAL : Comparison.NOT_DISTINCT, values.get(i), tags.get(i)));
            }
            return conditions;
        }
    }

    Decorrelation(Plan outerSide, List<Column> outer, Plan inner) {
        this.needsDomain = canFail(inner);
        this.outerSide = outerSide;
        this.outer = outer;
    }

    /** Takes a plan that stands on the outer side, and makes it share those rows with the domain if there is one. */
    Plan complete(Plan plan) {
        return usesDomain ? new Plan.With(outerRows, outerSide, readingShared(plan)) : plan;
    }

    private static boolean canFail(Plan plan) {
        return (plan instanceof Plan.Join join && join.kind() == JoinKind.SINGLE)
                || (plan instanceof Plan.Project project
                        && project.expressions().stream().anyMatch(Exprs::canFail))
                || plan.inputs().stream().anyMatch(Decorrelation::canFail);
    }

    private Plan readingShared(Plan plan) {
        if (plan == outerSide) {
            return new Plan.SharedScan(outerRows, outerSide.outputs());
        }
        List<Plan> inputs = new ArrayList<>(plan.inputs());
        inputs.set(0, readingShared(inputs.get(0)));
        return plan.withInputs(inputs);
    }

    Freed free(Plan plan) {
        if (!isCorrelated(plan)) {
            Freed domain = domain();
            return domain.on(new Plan.Join(JoinKind.INNER, plan, domain.plan, Expr.Constant.TRUE));
        } else if (plan instanceof Plan.Filter filter) {
            return freeFilter(filter);
        } else if (plan instanceof Plan.Join join) {
            return freeJoin(join);
        } else if (plan instanceof Plan.Unary unary) {
            return freeUnary(unary, free(unary.input()));
        } else if (plan instanceof Plan.Values values) {
            return free(asUnion(values));
        } else if (plan instanceof Plan.With with) {
            Plan definition = with.definition();
            if (isCorrelated(definition)) {
                definition = freeByPosition(definition);
                tagged.add(with.rows());
            }
            Freed body = free(with.body());
            return body.on(new Plan.With(with.rows(), definition, body.plan));
        }
        List<Column> tags = Plans.copies(outer);
        List<Column> outputs = Plans.concat(plan.outputs(), tags);
        if (plan instanceof Plan.SharedScan scan) {
            return new Freed(new Plan.SharedScan(scan.rows(), outputs), tags, false);
        } else if (plan instanceof Plan.Recursion recursion) {
            tagged.add(recursion.lastRound());
            return new Freed(
                    new Plan.Recursion(
                            recursion.lastRound(),
                            freeByPosition(recursion.seed()),
                            freeByPosition(recursion.step()),
                            recursion.distinct(),
                            outputs),
                    tags,
                    false);
        }
        List<Plan> inputs = new ArrayList<>();
        for (Plan input : plan.inputs()) {
            inputs.add(freeByPosition(input));
        }
        return new Freed(new Plan.UnionAll(inputs, outputs), tags, false);
    }

    private Plan freeByPosition(Plan plan) {
        Freed freed = free(plan);
        return Plans.keep(freed.plan, Plans.concat(plan.outputs(), freed.tags));
    }

    private boolean isCorrelated(Plan plan) {
        if (!Collections.disjoint(outer, Plans.columnsRead(plan))
                || (plan instanceof Plan.SharedScan scan && tagged.contains(scan.rows()))) {
            return true;
        }
        return plan.inputs().stream().anyMatch(this::isCorrelated);
    }

    private Freed domain() {
        usesDomain = true;
        List<Column> originals = outerSide.outputs();
        List<Column> columns = Plans.copies(originals);
        List<Column> tags = outer.stream()
                .map(column -> columns.get(originals.indexOf(column)))
                .toList();
        return new Freed(new Plan.Aggregate(new Plan.SharedScan(outerRows, columns), tags, List.of()), tags, false);
    }

    private Map<Column, Column> replacements(List<Column> tags) {
        return Plans.pairs(outer, tags);
    }

    private Freed freeFilter(Plan.Filter filter) {
        List<Expr> rest = Exprs.conjuncts(filter.condition());
        Freed input = needsDomain || isCorrelated(filter.input()) ? null : tagByEqualities(filter.input(), rest);
        if (input == null) {
            input = free(filter.input());
            rest = Exprs.conjuncts(filter.condition());
        }
        return input.on(
                Plans.filter(input.plan, Exprs.conjuncts(Exprs.substitute(Exprs.and(rest), replacements(input.tags)))));
    }

    /** If the conjuncts equate every outer column with an inner one, uses those as the tags and rewrites the equalities. */
    private @Nullable Freed tagByEqualities(Plan input, List<Expr> conjuncts) {
        Map<Column, Expr> definitions = new LinkedHashMap<>();
        List<Column> inner = input.outputs();
        for (Column column : outer) {
            Column tag = column.copy();
            for (int i = 0; i < conjuncts.size() && !definitions.containsKey(tag); i++) {
                Expr.Compare sides = Exprs.across(conjuncts.get(i), List.of(column), inner);
                if (sides != null
                        && sides.operator() == Comparison.EQUAL
                        && column.type().isPlain()
                        && Exprs.withoutRelabeling(sides.left()) == column
                        && !Exprs.canFail(sides.right())) {
                    definitions.put(tag, sides.right());
                    conjuncts.set(i, Exprs.isNotNull(tag));
                }
            }
            if (!definitions.containsKey(tag)) {
                return null;
            }
        }
        return new Freed(Plans.extend(input, definitions), List.copyOf(definitions.keySet()), true);
    }

    private Freed freeUnary(Plan.Unary node, Freed input) {
        Plan plan = Plans.substitute(node.withInput(input.plan), replacements(input.tags));
        if (plan instanceof Plan.Project project) {
            return input.on(new Plan.Project(
                    input.plan,
                    Plans.concat(project.outputs(), input.tags),
                    Plans.concat(project.expressions(), input.tags)));
        } else if (plan instanceof Plan.Aggregate aggregate && aggregate.keys().isEmpty()) {
            Freed domain = domain();
            return domain.on(aggregateForEach(domain.plan, domain.tags, aggregate, input));
        } else if (plan instanceof Plan.Aggregate aggregate) {
            return input.on(
                    new Plan.Aggregate(input.plan, Plans.concat(aggregate.keys(), input.tags), aggregate.calls()));
        } else if (plan instanceof Plan.Window window) {
            return input.on(new Plan.Window(
                    input.plan, Plans.concat(input.tags, window.partition()), window.order(), window.calls()));
        }
        return input.on(plan instanceof Plan.Limit limit ? limitEach(limit, input.tags) : plan);
    }

    /** Each row of {@code rows} with an aggregate of the input's rows for its values, also where there are none. */
    static Plan aggregateForEach(Plan rows, List<Column> values, Plan.Aggregate aggregate, Freed input) {
        List<AggregateCall> calls = new ArrayList<>();
        Map<Column, Expr> whenEmpty = new LinkedHashMap<>();
        for (AggregateCall call : aggregate.calls()) {
            Object empty = call.function().reducer().get().result();
            Column output = call.output();
            if (empty != null) {
                output = output.copy();
                whenEmpty.put(
                        call.output(),
                        new Expr.Coalesce(output.type(), List.of(output, new Expr.Constant(output.type(), empty))));
            }
            calls.add(call.withOutput(output));
        }
        Plan groups = new Plan.Aggregate(input.plan, input.tags, calls);
        return Plans.extend(new Plan.Join(JoinKind.LEFT, rows, groups, Exprs.and(input.matching(values))), whenEmpty);
    }

    /** A window keeps the order of its input within each partition, so a sort beneath still counts. */
    private static Plan limitEach(Plan.Limit limit, List<Column> tags) {
        Column number = new Column("row_number", Types.BIGINT);
        WindowCall call = new WindowCall(
                number, WindowCall.Operation.ROW_NUMBER, null, List.of(), null, WindowCall.Frame.DEFAULT);
        Expr place =
                Calls.operator("-", number, new Expr.Coalesce(Types.BIGINT, List.of(limit.offset(), Exprs.bigint(0))));
        Expr count = new Expr.Coalesce(Types.BIGINT, List.of(limit.count(), Exprs.bigint(Long.MAX_VALUE)));
        return Plans.filter(
                new Plan.Window(limit.input(), tags, List.of(), List.of(call)),
                List.of(
                        new Expr.Compare(Comparison.GREATER, place, Exprs.bigint(0)),
                        new Expr.Compare(Comparison.LESS_OR_EQUAL, place, count)));
    }

    private Freed freeJoin(Plan.Join join) {
        JoinKind kind = join.kind();
        boolean leftCorrelated = isCorrelated(join.left());
        boolean rightCorrelated = isCorrelated(join.right());
        if (kind == JoinKind.INNER && !leftCorrelated && !rightCorrelated) {
            return freeFilter(new Plan.Filter(
                    new Plan.Join(kind, join.left(), join.right(), Expr.Constant.TRUE), join.condition()));
        } else if (!rightCorrelated && !kind.keepsUnmatchedRight()) {
            Freed left = free(join.left());
            return left.on(
                    Plans.substitute(join.withInputs(List.of(left.plan, join.right())), replacements(left.tags)));
        } else if (!leftCorrelated && (kind == JoinKind.INNER || kind == JoinKind.RIGHT)) {
            Freed right = free(join.right());
            return right.on(
                    Plans.substitute(join.withInputs(List.of(join.left(), right.plan)), replacements(right.tags)));
        }
        Freed left = free(join.left());
        Freed right = free(join.right());
        Expr condition = Exprs.and(Plans.concat(right.matching(left.tags), List.of(join.condition())));
        Plan joined = Plans.substitute(
                new Plan.Join(kind, left.plan, right.plan, condition, join.mark()), replacements(left.tags));
        if (kind != JoinKind.FULL) {
            return (kind == JoinKind.RIGHT ? right : left).on(joined);
        }
        Map<Column, Expr> either = new LinkedHashMap<>();
        for (int i = 0; i < outer.size(); i++) {
            either.put(
                    outer.get(i).copy(),
                    new Expr.Coalesce(outer.get(i).type(), List.of(left.tags.get(i), right.tags.get(i))));
        }
        return new Freed(Plans.extend(joined, either), List.copyOf(either.keySet()), false);
    }

    /** The same rows as projections, which unlike VALUES have an input to join things to. */
    static Plan asUnion(Plan.Values values) {
        List<Plan> rows = new ArrayList<>();
        for (List<Expr> row : values.rows()) {
            rows.add(new Plan.Project(Plan.Values.oneRow(), Plans.copies(values.outputs()), row));
        }
        return new Plan.UnionAll(rows, values.outputs());
    }
}
