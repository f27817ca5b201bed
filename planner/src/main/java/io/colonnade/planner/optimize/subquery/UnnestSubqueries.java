package io.colonnade.planner.optimize.subquery;

import io.colonnade.planner.optimize.rewrite.Rewriter;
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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns every subquery and LATERAL item into a join. The executor runs nothing else, so this rule is never off. */
public final class UnnestSubqueries extends Rewriter {
    @Override
    protected Plan rewriteNode(Plan node) {
        boolean hasSubquery = Plans.hasSubquery(node);
        if (node instanceof Plan.Join join) {
            Plan plan = hasSubquery ? unnestCondition(join) : DependentJoin.of(join);
            return plan == node ? node : Plans.keep(plan, node.outputs());
        } else if (!hasSubquery || node instanceof Plan.Limit) {
            return node;
        } else if (node instanceof Plan.Filter filter) {
            return Plans.keep(unnestFilter(filter), node.outputs());
        } else if (node instanceof Plan.Values values) {
            return rewrite(Decorrelation.asUnion(values));
        }
        Attachment attachment = new Attachment(((Plan.Unary) node).input());
        List<Expr> expressions = new ArrayList<>();
        for (Expr expr : Plans.expressions(node)) {
            expressions.add(attachment.replaceSubqueries(expr, List.of()));
        }
        return Plans.keep(
                Plans.withExpressions(node, expressions).withInputs(List.of(attachment.plan)), node.outputs());
    }

    /** Plain terms go first, so that subqueries see only the rows that pass them. */
    private Plan unnestFilter(Plan.Filter filter) {
        List<Expr> plain = new ArrayList<>();
        List<Expr> nested = new ArrayList<>();
        for (Expr conjunct : Exprs.conjuncts(filter.condition())) {
            (Exprs.hasSubquery(conjunct) ? nested : plain).add(conjunct);
        }
        Attachment attachment = new Attachment(Plans.filter(filter.input(), plain));
        for (Expr conjunct : nested) {
            if (conjunct instanceof Expr.Exists exists) {
                attachment.join(JoinKind.SEMI, rowsOnly(rewrite(exists.plan())), Expr.Constant.TRUE, null);
            } else if (conjunct instanceof Expr.Not not && not.operand() instanceof Expr.Exists exists) {
                attachment.join(JoinKind.ANTI, rowsOnly(rewrite(exists.plan())), Expr.Constant.TRUE, null);
            } else if (conjunct instanceof Expr.Any any) {
                attachment.quantified.addAll(any.plan().outputs());
                Expr test = attachment.replaceSubqueries(any.test(), List.of());
                attachment.join(JoinKind.SEMI, rewrite(any.plan()), test, null);
            } else {
                Expr condition = attachment.replaceSubqueries(conjunct, List.of());
                attachment.plan = new Plan.Filter(attachment.plan, condition);
            }
        }
        return attachment.plan;
    }

    private Plan unnestCondition(Plan.Join join) {
        if (join.kind() == JoinKind.INNER) {
            Plan product =
                    DependentJoin.of(new Plan.Join(JoinKind.INNER, join.left(), join.right(), Expr.Constant.TRUE));
            return unnestFilter(new Plan.Filter(product, join.condition()));
        } else if (join.kind() == JoinKind.RIGHT) {
            return unnestCondition(join.asLeftJoin());
        }
        Attachment left = new Attachment(join.left());
        Attachment right = new Attachment(join.right());
        Expr condition = attachToSides(join.condition(), left, right);
        if (!Exprs.hasSubquery(condition)) {
            return DependentJoin.of(new Plan.Join(join.kind(), left.plan, right.plan, condition));
        } else if (join.kind() == JoinKind.FULL) {
            return throughMatches(numbered(left.plan), numbered(right.plan), condition);
        }
        Plan matches = unnestFilter(new Plan.Filter(right.plan, condition));
        return DependentJoin.of(new Plan.Join(JoinKind.LEFT, left.plan, matches, Expr.Constant.TRUE));
    }

    /** A full join in two steps: finds the numbers of the rows that match, then joins both sides to those pairs. */
    private Plan throughMatches(Plan left, Plan right, Expr condition) {
        SharedRows leftRows = new SharedRows("left side");
        SharedRows rightRows = new SharedRows("right side");
        Plan leftScan = new Plan.SharedScan(leftRows, left.outputs());
        Plan rightScan = new Plan.SharedScan(rightRows, right.outputs());
        List<Column> leftColumns = Plans.copies(left.outputs());
        List<Column> rightColumns = Plans.copies(right.outputs());
        List<Column> numbers = List.of(last(left.outputs()), last(right.outputs()));
        List<Column> pair = Plans.copies(numbers);
        Plan matches = unnestCondition(new Plan.Join(JoinKind.INNER, leftScan, rightScan, condition));
        Plan leftMatched = new Plan.Join(
                JoinKind.LEFT,
                new Plan.SharedScan(leftRows, leftColumns),
                new Plan.Project(matches, pair, List.copyOf(numbers)),
                new Expr.Compare(Comparison.EQUAL, last(leftColumns), pair.get(0)));
        Plan both = new Plan.Join(
                JoinKind.FULL,
                leftMatched,
                new Plan.SharedScan(rightRows, rightColumns),
                new Expr.Compare(Comparison.EQUAL, pair.get(1), last(rightColumns)));
        return new Plan.Project(
                new Plan.With(leftRows, left, new Plan.With(rightRows, right, both)),
                Plans.concat(left.outputs(), right.outputs()),
                Plans.concat(leftColumns, rightColumns));
    }

    private static Column last(List<Column> columns) {
        return columns.get(columns.size() - 1);
    }

    static Plan.Window numbered(Plan rows) {
        Column number = new Column("row_number", Types.BIGINT);
        WindowCall call = new WindowCall(
                number, WindowCall.Operation.ROW_NUMBER, null, List.of(), null, WindowCall.Frame.DEFAULT);
        return new Plan.Window(rows, List.of(), List.of(), List.of(call));
    }

    /** Replaces the subqueries that read only one side of a join. */
    private static Expr attachToSides(Expr expr, Attachment left, Attachment right) {
        if (expr instanceof Expr.Subquery && !Exprs.readsAny(expr, right.plan.outputs())) {
            return left.replaceSubqueries(expr, List.of());
        } else if (expr instanceof Expr.Subquery) {
            return Exprs.readsAny(expr, left.plan.outputs()) ? expr : right.replaceSubqueries(expr, List.of());
        }
        List<Expr> operands = new ArrayList<>();
        for (Expr operand : expr.operands()) {
            operands.add(attachToSides(operand, left, right));
        }
        return Exprs.withOperands(expr, operands);
    }

    /** Without the steps at its top that cannot change whether there is a row. */
    private static Plan rowsOnly(Plan plan) {
        boolean needless = plan instanceof Plan.Project
                || plan instanceof Plan.Sort
                || (plan instanceof Plan.Aggregate aggregate
                        && !aggregate.keys().isEmpty())
                || (plan instanceof Plan.Limit limit && Plans.constantCount(limit) > 0 && Exprs.isNull(limit.offset()));
        return needless ? rowsOnly(plan.inputs().get(0)) : plan;
    }

    /** A plan that grows by a column for each subquery that is joined to it. */
    private final class Attachment {
        /** The columns of an ANY's subquery, which its test reads but the plan does not have. */
        final Set<Column> quantified = new HashSet<>();

        Plan plan;

        Attachment(Plan plan) {
            this.plan = plan;
        }

        void join(JoinKind kind, Plan subquery, Expr condition, Plan.@Nullable Mark mark) {
            plan = DependentJoin.of(new Plan.Join(kind, plan, subquery, condition, mark));
        }

        /** Where the guard fails, the subquery's expressions that could raise an error get NULL for the outer values. */
        private Plan shielded(Plan subquery, Expr guard) {
            Map<Column, Column> shields = new LinkedHashMap<>();
            List<Column> outer = plan.outputs();
            Plan rows = new Rewriter() {
                @Override
                protected Plan rewriteNode(Plan node) {
                    for (Expr expr : Plans.expressions(node)) {
                        for (Column column : Exprs.canFail(expr) ? Exprs.columns(expr) : Set.<Column>of()) {
                            if (outer.contains(column)) {
                                shields.computeIfAbsent(column, Column::copy);
                            }
                        }
                    }
                    return Plans.substitute(node, shields);
                }
            }.rewrite(subquery);
            Map<Column, Expr> definitions = new LinkedHashMap<>();
            shields.forEach((column, shield) -> definitions.put(
                    shield,
                    new Expr.Case(column.type(), List.of(guard, column, new Expr.Constant(column.type(), null)))));
            plan = Plans.extend(plan, definitions);
            return rows;
        }

        /** @param guards what holds for the rows that reach this expression, on which alone a subquery may fail */
        Expr replaceSubqueries(Expr expr, List<Expr> guards) {
            if (!Exprs.hasSubquery(expr)) {
                return expr;
            }
            if (expr instanceof Expr.Any any) {
                quantified.addAll(any.plan().outputs());
            }
            List<Expr> operands = new ArrayList<>();
            List<Expr> reached = new ArrayList<>(guards);
            for (Expr operand : expr.operands()) {
                int place = operands.size();
                boolean isArm = expr instanceof Expr.Case && place % 2 == 1;
                Expr replaced = replaceSubqueries(
                        operand, isArm ? Plans.concat(reached, List.of(operands.get(place - 1))) : reached);
                operands.add(replaced);
                if (isArm) {
                    reached.add(new Expr.Compare(Comparison.DISTINCT, operands.get(place - 1), Expr.Constant.TRUE));
                } else if (expr instanceof Expr.Coalesce) {
                    reached.add(new Expr.IsNull(replaced));
                } else if (expr instanceof Expr.And || expr instanceof Expr.Or) {
                    reached.add(new Expr.Compare(
                            Comparison.DISTINCT,
                            replaced,
                            expr instanceof Expr.Or ? Expr.Constant.TRUE : Expr.Constant.FALSE));
                }
            }
            if (!(expr instanceof Expr.Subquery subquery)) {
                return expr.withOperands(operands);
            }
            Expr guard = Exprs.and(guards.stream()
                    .filter(term -> !Exprs.isVolatile(term) && !Exprs.readsAny(term, quantified))
                    .toList());
            Plan rows = rewrite(subquery.plan());
            rows = Exprs.isTrue(guard) ? rows : shielded(rows, guard);
            if (expr instanceof Expr.Scalar) {
                join(JoinKind.SINGLE, rows, guard, null);
                return rows.outputs().get(0);
            }
            Column mark = new Column("mark", Types.BOOLEAN);
            boolean isAny = expr instanceof Expr.Any;
            join(
                    JoinKind.MARK,
                    isAny ? rows : rowsOnly(rows),
                    Expr.Constant.TRUE,
                    new Plan.Mark(mark, isAny ? operands.get(0) : Expr.Constant.TRUE));
            return mark;
        }
    }
}
