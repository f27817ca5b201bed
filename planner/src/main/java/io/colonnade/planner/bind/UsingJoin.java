package io.colonnade.planner.bind;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.bind.values.Coercions;
import io.colonnade.planner.bind.values.Comparisons;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.JoinKind;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.syntax.FromItem;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.types.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A USING or NATURAL join, in which each pair of join columns becomes one. */
final class UsingJoin {
    private final Coercions coercions;
    private final Scope scope;
    private final JoinKind kind;
    private final Names left;
    private final Names right;

    UsingJoin(Coercions coercions, Scope scope, JoinKind kind, Names left, Names right) {
        this.scope = scope;
        this.coercions = coercions;
        this.kind = kind;
        this.left = left;
        this.right = right;
    }

    /** Puts the merged columns in the place of the pairs in {@code names}. */
    Plan bind(FromItem.Join join, Plan leftPlan, Plan rightPlan, Names names) {
        List<Expr> conditions = new ArrayList<>();
        List<Names.Field> merged = new ArrayList<>();
        Map<Column, Expr> computed = new LinkedHashMap<>();
        for (String name : columnNames(join)) {
            Names.Field one = find(left, name, "left");
            Names.Field other = find(right, name, "right");
            if (!names.fields.remove(one) || !names.fields.remove(other)) {
                throw new SqlError(
                        SqlState.DUPLICATE_COLUMN,
                        "column name \"" + name + "\" appears more than once in USING clause");
            }
            scope.mention(List.of(one, other), SqlError.NO_POSITION);
            Expr value = merge(one.column, other.column);
            conditions.add(new Comparisons(coercions).compare(Comparison.EQUAL, one.column, other.column));
            if (value instanceof Column column) {
                merged.add(column.equals(one.column) ? one : other);
            } else {
                Column column = new Column(name, value.type());
                computed.put(column, value);
                merged.add(new Names.Field(new OutputColumn(name, value.type()), column, one.table));
            }
        }
        names.fields.addAll(0, merged);
        if (join.usingAlias() != null) {
            names.addRange(new Names.Range(join.usingAlias().text(), null, merged, false));
        }
        return Plans.extend(new Plan.Join(kind, leftPlan, rightPlan, Exprs.and(conditions)), computed);
    }

    private Expr merge(Column one, Column other) {
        SqlType type = Coercions.common("JOIN/USING", List.of(one, other));
        if (kind == JoinKind.FULL) {
            return new Expr.Coalesce(type, coercions.castAll(List.of(one, other), type));
        }
        boolean takesRight = kind == JoinKind.RIGHT
                || (kind == JoinKind.INNER
                        && !one.type().equals(type)
                        && other.type().equals(type));
        return coercions.cast(takesRight ? other : one, type);
    }

    private List<String> columnNames(FromItem.Join join) {
        List<String> names = new ArrayList<>();
        for (Name name : join.using()) {
            names.add(name.text());
        }
        for (Names.Field field : join.natural() ? left.fields : List.<Names.Field>of()) {
            if (Names.field(right.fields, field.name()) != null) {
                names.add(field.name());
            }
        }
        return names;
    }

    private static Names.Field find(Names side, String name, String which) {
        Names.Field field = Names.field(side.fields, name);
        if (field == null) {
            String message = "column \"" + name + "\" specified in USING clause does not exist in " + which + " table";
            throw new SqlError(SqlState.UNDEFINED_COLUMN, message);
        }
        return field;
    }
}
