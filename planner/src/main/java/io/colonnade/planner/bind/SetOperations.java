package io.colonnade.planner.bind;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.results.BoundQuery;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.bind.values.Coercions;
import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.functions.TableFunction;
import io.colonnade.planner.functions.registry.Functions;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.JoinKind;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Plans UNION, INTERSECT and EXCEPT as groupings and joins. */
final class SetOperations {
    private final Coercions coercions;

    SetOperations(Coercions coercions) {
        this.coercions = coercions;
    }

    static Plan distinct(Plan rows) {
        List<Column> keys = rows.outputs();
        for (Column key : keys) {
            Coercions.requireComparable(key.type(), "equality");
        }
        return keys.isEmpty()
                ? new Plan.Limit(rows, new Expr.Constant(Types.BIGINT, null), Exprs.bigint(1))
                : new Plan.Aggregate(rows, keys, List.of());
    }

    static List<OutputColumn> retyped(List<OutputColumn> columns, List<SqlType> types) {
        List<OutputColumn> retyped = new ArrayList<>(columns.size());
        for (OutputColumn column : columns) {
            SqlType type = types.get(retyped.size());
            retyped.add(type.equals(column.type()) ? column : new OutputColumn(column.name(), type));
        }
        return retyped;
    }

    List<SqlType> commonTypes(String construct, List<BoundQuery> branches) {
        int width = branches.get(0).columns().size();
        List<List<Expr>> byColumn = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            byColumn.add(new ArrayList<>());
        }
        for (BoundQuery branch : branches) {
            List<Expr> values = coercions.values(branch.plan());
            if (values.size() != width) {
                throw new SqlError(
                        SqlState.SYNTAX_ERROR, "each " + construct + " query must have the same number of columns");
            }
            for (int i = 0; i < width; i++) {
                byColumn.get(i).add(values.get(i));
            }
        }
        List<SqlType> types = new ArrayList<>();
        for (List<Expr> values : byColumn) {
            // PostgreSQL decides pair by pair, so two leading unknown values are text whatever follows.
            if (Coercions.isUnknown(values.get(0)) && Coercions.isUnknown(values.get(1))) {
                values.set(0, new Expr.Constant(Types.TEXT, null));
            }
            types.add(Coercions.common(construct, values));
        }
        return types;
    }

    BoundQuery combine(Query.SetOperator operator, boolean all, List<BoundQuery> branches) {
        List<SqlType> types = commonTypes(operator.name(), branches);
        List<Plan> inputs = new ArrayList<>();
        for (BoundQuery branch : branches) {
            inputs.add(coercions.convert(branch.plan(), types));
        }
        List<OutputColumn> columns = new ArrayList<>();
        List<Column> outputs = new ArrayList<>();
        for (OutputColumn column : branches.get(0).columns()) {
            SqlType type = types.get(columns.size());
            columns.add(new OutputColumn(column.name(), type));
            outputs.add(new Column(column.name(), type));
        }
        if (operator != Query.SetOperator.UNION) {
            outputs.forEach(output -> Coercions.requireComparable(output.type(), "equality"));
            boolean intersect = operator == Query.SetOperator.INTERSECT;
            return new BoundQuery(
                    all ? counted(intersect, inputs, outputs) : joined(intersect, inputs.get(0), inputs.get(1)),
                    columns);
        }
        Plan union = new Plan.UnionAll(inputs, outputs);
        return new BoundQuery(all ? union : distinct(union), columns);
    }

    /** The distinct left rows that have an equal on the right, or those that have none. NULL equals NULL here. */
    private static Plan joined(boolean intersect, Plan left, Plan right) {
        List<Expr> same = new ArrayList<>();
        for (int i = 0; i < left.outputs().size(); i++) {
            same.add(new Expr.Compare(
                    Comparison.NOT_DISTINCT,
                    left.outputs().get(i),
                    right.outputs().get(i)));
        }
        return intersect
                ? distinct(new Plan.Join(JoinKind.SEMI, left, right, Exprs.and(same), null))
                : new Plan.Join(JoinKind.ANTI, distinct(left), right, Exprs.and(same), null);
    }

    /** Counts each distinct row on both sides, and gives it as often as the counts say. */
    private Plan counted(boolean intersect, List<Plan> sides, List<Column> outputs) {
        List<Column> marks = List.of(new Column("in_left", Types.BIGINT), new Column("in_right", Types.BIGINT));
        List<Plan> marked = new ArrayList<>();
        List<AggregateCall> counts = new ArrayList<>();
        for (int side = 0; side < 2; side++) {
            Map<Column, Expr> values = new LinkedHashMap<>();
            for (int mark = 0; mark < 2; mark++) {
                values.put(marks.get(mark).copy(), new Expr.Constant(Types.BIGINT, mark == side ? 1L : null));
            }
            marked.add(Plans.extend(sides.get(side), values));
            AggregateFunction count = Functions.aggregate("count", List.of(Types.BIGINT));
            counts.add(
                    new AggregateCall(marks.get(side).copy(), count, List.of(marks.get(side)), false, null, List.of()));
        }
        Plan groups = new Plan.Aggregate(new Plan.UnionAll(marked, Plans.concat(outputs, marks)), outputs, counts);
        Column left = counts.get(0).output();
        Column right = counts.get(1).output();
        Expr times = intersect
                ? new Expr.Case(Types.BIGINT, List.of(new Expr.Compare(Comparison.LESS, left, right), left, right))
                : coercions.operator("-", left, right);
        TableFunction series = Functions.table("generate_series", List.of(Types.BIGINT, Types.BIGINT));
        Plan.TableCall repeat =
                new Plan.TableCall(series, List.of(Exprs.bigint(1), times), List.of(new Column("copy", Types.BIGINT)));
        return Plans.keep(new Plan.Expand(groups, List.of(repeat), null), outputs);
    }
}
