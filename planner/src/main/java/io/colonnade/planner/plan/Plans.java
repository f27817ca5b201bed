package io.colonnade.planner.plan;

import io.colonnade.resource.Cancellation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Building, walking and asking about plans. */
public final class Plans {
    private Plans() {}

    public static Plan filter(Plan input, List<Expr> conjuncts) {
        return conjuncts.isEmpty() ? input : new Plan.Filter(input, Exprs.and(conjuncts));
    }

    /** Just these of the input's columns, in this order. */
    public static Plan keep(Plan input, List<Column> columns) {
        return sameObjects(input.outputs(), columns) ? input : new Plan.Project(input, columns, List.copyOf(columns));
    }

    /** The input's columns, then the new ones. */
    public static Plan extend(Plan input, Map<Column, ? extends Expr> definitions) {
        if (definitions.isEmpty()) {
            return input;
        }
        List<Column> outputs = new ArrayList<>(input.outputs());
        List<Expr> expressions = new ArrayList<>(outputs);
        outputs.addAll(definitions.keySet());
        expressions.addAll(definitions.values());
        return new Plan.Project(input, outputs, expressions);
    }

    /** What each of a projection's outputs stands for. */
    public static Map<Column, Expr> definitions(Plan.Project project) {
        return pairs(project.outputs(), project.expressions());
    }

    /** Each of {@code from} with the expression at its place in {@code to}. */
    public static <T extends Expr> Map<Column, T> pairs(List<Column> from, List<T> to) {
        Map<Column, T> pairs = new LinkedHashMap<>();
        for (int i = 0; i < from.size(); i++) {
            pairs.put(from.get(i), to.get(i));
        }
        return pairs;
    }

    public static List<Column> copies(Collection<Column> columns) {
        List<Column> copies = new ArrayList<>();
        for (Column column : columns) {
            copies.add(column.copy());
        }
        return copies;
    }

    public static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> second) {
        Cancellation.poll();
        List<T> all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }

    /** The node on these inputs; the same object if they are the ones it has. */
    public static Plan withInputs(Plan plan, List<Plan> inputs) {
        Cancellation.poll();
        return sameObjects(plan.inputs(), inputs) ? plan : plan.withInputs(inputs);
    }

    /** The expressions that the node itself evaluates. */
    public static List<Expr> expressions(Plan plan) {
        Cancellation.poll();
        List<Expr> all = new ArrayList<>();
        if (plan instanceof Plan.Filter filter) {
            all.add(filter.condition());
        } else if (plan instanceof Plan.Project project) {
            all.addAll(project.expressions());
        } else if (plan instanceof Plan.Join join) {
            all.add(join.condition());
            if (join.mark() != null) {
                all.add(join.mark().test());
            }
        } else if (plan instanceof Plan.Limit limit) {
            all.add(limit.offset());
            all.add(limit.count());
        } else if (plan instanceof Plan.Values values) {
            for (List<Expr> row : values.rows()) {
                all.addAll(row);
            }
        } else if (plan instanceof Plan.Expand expand) {
            for (Plan.TableCall call : expand.calls()) {
                all.addAll(call.arguments());
            }
        }
        return all;
    }

    /** The node with others in the place of its {@link #expressions}. */
    public static Plan withExpressions(Plan plan, List<Expr> all) {
        if (sameObjects(expressions(plan), all)) {
            return plan;
        } else if (plan instanceof Plan.Filter filter) {
            return new Plan.Filter(filter.input(), all.get(0));
        } else if (plan instanceof Plan.Project project) {
            return new Plan.Project(project.input(), project.outputs(), all);
        } else if (plan instanceof Plan.Join join) {
            Plan.Mark mark =
                    join.mark() == null ? null : new Plan.Mark(join.mark().output(), all.get(1));
            return new Plan.Join(join.kind(), join.left(), join.right(), all.get(0), mark);
        } else if (plan instanceof Plan.Limit limit) {
            return new Plan.Limit(limit.input(), all.get(0), all.get(1));
        } else if (plan instanceof Plan.Values values) {
            List<List<Expr>> rows = new ArrayList<>();
            for (int start = 0; start < all.size(); start += values.outputs().size()) {
                rows.add(all.subList(start, start + values.outputs().size()));
            }
            return new Plan.Values(values.outputs(), rows);
        }
        Plan.Expand expand = (Plan.Expand) plan;
        List<Plan.TableCall> calls = new ArrayList<>();
        int start = 0;
        for (Plan.TableCall call : expand.calls()) {
            calls.add(new Plan.TableCall(
                    call.function(), all.subList(start, start + call.arguments().size()), call.outputs()));
            start += call.arguments().size();
        }
        return new Plan.Expand(expand.input(), calls, expand.ordinality());
    }

    public static Plan substitute(Plan node, Map<Column, ? extends Expr> replacements) {
        List<Expr> replaced = new ArrayList<>();
        for (Expr expr : expressions(node)) {
            replaced.add(Exprs.substitute(expr, replacements));
        }
        return withExpressions(node, replaced);
    }

    /** The columns that the node itself reads, in expressions or by name; not those that it matches by position. */
    public static Set<Column> columnsRead(Plan plan) {
        Set<Column> read = new LinkedHashSet<>();
        for (Expr expr : expressions(plan)) {
            Exprs.addColumns(expr, read);
        }
        if (plan instanceof Plan.Sort sort) {
            addKeys(sort.keys(), read);
        } else if (plan instanceof Plan.Aggregate aggregate) {
            read.addAll(aggregate.keys());
            for (AggregateCall call : aggregate.calls()) {
                read.addAll(call.arguments());
                addIfPresent(call.filter(), read);
                addKeys(call.order(), read);
            }
        } else if (plan instanceof Plan.Window window) {
            read.addAll(window.partition());
            addKeys(window.order(), read);
            for (WindowCall call : window.calls()) {
                read.addAll(call.arguments());
                addIfPresent(call.filter(), read);
                addIfPresent(call.frame().start().offset(), read);
                addIfPresent(call.frame().end().offset(), read);
            }
        }
        return read;
    }

    /** The columns that a plan reads from the queries around it, in a new set. */
    public static Set<Column> outerColumns(Plan plan) {
        Set<Column> read = columnsRead(plan);
        for (Plan input : plan.inputs()) {
            read.addAll(outerColumns(input));
        }
        if (!read.isEmpty()) {
            for (Plan input : plan.inputs()) {
                input.outputs().forEach(read::remove);
            }
        }
        return read;
    }

    /** A LIMIT's count if it is a constant; otherwise -1. */
    public static long constantCount(Plan.Limit limit) {
        return Exprs.withoutRelabeling(limit.count()) instanceof Expr.Constant constant
                        && constant.value() instanceof Long count
                ? count
                : -1;
    }

    /** Whether the node's own expressions have a subquery. */
    public static boolean hasSubquery(Plan node) {
        return Exprs.hasSubquery(Exprs.and(expressions(node)));
    }

    /** Whether anything in the plan calls a volatile function. */
    public static boolean isVolatile(Plan plan) {
        for (Expr expr : expressions(plan)) {
            if (Exprs.isVolatile(expr)) {
                return true;
            }
        }
        for (Plan input : plan.inputs()) {
            if (isVolatile(input)) {
                return true;
            }
        }
        return false;
    }

    static boolean sameObjects(List<?> left, List<?> right) {
        if (left.size() != right.size()) {
            return false;
        }
        for (int i = 0; i < left.size(); i++) {
            if (left.get(i) != right.get(i)) {
                return false;
            }
        }
        return true;
    }

    private static void addKeys(List<SortKey> keys, Set<Column> into) {
        for (SortKey key : keys) {
            into.add(key.column());
        }
    }

    private static void addIfPresent(@Nullable Column column, Set<Column> into) {
        if (column != null) {
            into.add(column);
        }
    }
}
