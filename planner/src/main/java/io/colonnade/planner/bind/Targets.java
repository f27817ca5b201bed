package io.colonnade.planner.bind;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.bind.values.Coercions;
import io.colonnade.planner.bind.values.Numbers;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.SelectItem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A select list, followed by the hidden values that ORDER BY and DISTINCT ON add to it. */
final class Targets {
    final List<Expr> values;
    final List<OutputColumn> columns;
    private final Binder binder;
    private final Scope scope;
    private List<SelectItem> items = List.of();

    Targets(Binder binder, Scope scope, Projection list) {
        this.binder = binder;
        this.scope = scope;
        this.values = new ArrayList<>(list.expressions());
        this.columns = list.columns();
    }

    void writtenAs(List<SelectItem> selectList) {
        items = selectList.size() == columns.size() ? selectList : List.of();
    }

    boolean hasHidden() {
        return values.size() > columns.size();
    }

    /** The places of what a term of ORDER BY or DISTINCT ON means: an output by name or number, or an expression. */
    List<Integer> sortKeys(Expression term, String clause) {
        try {
            int output = output(term, clause);
            List<Expr> keys = output >= 0
                    ? List.of(values.get(output))
                    : new PredicateBinder(binder.in(scope, Clause.ORDER_BY)).fields(term);
            List<Integer> places = new ArrayList<>();
            for (Expr field : keys) {
                Expr key = binder.coercions.resolved(field);
                Coercions.requireComparable(key.type(), "ordering");
                int place = output >= 0 ? output : values.indexOf(key);
                if (place < 0) {
                    place = values.size();
                    values.add(key);
                }
                places.add(place);
            }
            return places;
        } catch (SqlError e) {
            throw e.at(term.token());
        }
    }

    /** In GROUP BY, an input column's name comes before an output's. */
    List<Expr> groupKeys(Expression term) {
        try {
            boolean input = term instanceof Expression.Reference name
                    && name.parts().size() == 1
                    && Names.field(scope.names.fields, name.name()) != null;
            int output = input ? -1 : output(term, "GROUP BY");
            List<Expr> keys = output >= 0
                    ? new ArrayList<>(List.of(values.get(output)))
                    : new PredicateBinder(binder.in(scope, Clause.GROUP_BY)).fields(term);
            for (int i = 0; i < keys.size(); i++) {
                keys.set(i, binder.coercions.resolved(keys.get(i)));
                Coercions.requireComparable(keys.get(i).type(), "equality");
                refuseLateValues(Exprs.columns(keys.get(i)));
            }
            return keys;
        } catch (SqlError e) {
            throw e.at(term.token());
        }
    }

    private void refuseLateValues(Set<Column> read) {

        for (Level.AggregateUse use : scope.level.aggregates) {
            if (read.contains(use.output())) {
                throw new SqlError(SqlState.GROUPING_ERROR, "aggregate functions are not allowed in GROUP BY");
            }
        }
        for (Level.GroupingUse use : scope.level.groupings) {
            if (read.contains(use.output())) {
                throw new SqlError(SqlState.GROUPING_ERROR, "grouping operations are not allowed in GROUP BY");
            }
        }
        for (WindowUse use : scope.level.windows) {
            if (read.contains(use.output())) {
                throw new SqlError(SqlState.WINDOWING_ERROR, "window functions are not allowed in GROUP BY");
            }
        }
    }

    private int output(Expression term, String clause) {
        if (term instanceof Expression.Literal || term instanceof Expression.Null || term instanceof Expression.Bool) {
            return numbered(term, clause);
        }
        int found = -1;
        if (term instanceof Expression.Reference name && name.parts().size() == 1) {
            for (int i = 0; i < columns.size(); i++) {
                if (columns.get(i).name().equals(name.name())) {
                    if (found >= 0 && !values.get(found).equals(values.get(i))) {
                        throw new SqlError(SqlState.AMBIGUOUS_COLUMN, clause + " \"" + name.name() + "\" is ambiguous");
                    }
                    found = found < 0 ? i : found;
                }
            }
        }
        // Two bindings of one subquery are never equal, so a term that repeats such an item is recognised as written.
        for (int i = 0; found < 0 && i < items.size(); i++) {
            if (Exprs.hasSubquery(values.get(i))
                    && wording(items.get(i).expression()).equals(wording(term))) {
                found = i;
            }
        }
        return found;
    }

    /** The tree without its positions, and with its literals' values. */
    private String wording(Expression expression) {
        return Pattern.compile("token=-?\\d+|Literal\\[slot=(\\d+)")
                .matcher(expression.toString())
                .replaceAll(part -> part.group(1) == null
                        ? ""
                        : Matcher.quoteReplacement(binder.literals.text(Integer.parseInt(part.group(1)))));
    }

    private int numbered(Expression term, String clause) {
        if (!(term instanceof Expression.Literal literal
                && literal.number()
                && Numbers.constant(literal, binder.literals).value() instanceof Long number)) {
            throw new SqlError(SqlState.SYNTAX_ERROR, "non-integer constant in " + clause);
        } else if (number < 1 || number > columns.size()) {
            throw new SqlError(
                    SqlState.INVALID_COLUMN_REFERENCE, clause + " position " + number + " is not in select list");
        }
        return number.intValue() - 1;
    }

    Plan projectVisible(Plan input) {
        values.subList(columns.size(), values.size()).clear();
        return project(input);
    }

    /** Computes every value as a column of its own. */
    Plan project(Plan input) {
        Set<Column> unused = new HashSet<>(input.outputs());
        List<Column> outputs = new ArrayList<>(values.size());
        for (Expr value : values) {
            String name = outputs.size() < columns.size()
                    ? columns.get(outputs.size()).name()
                    : "key";
            outputs.add(
                    value instanceof Column column && unused.remove(column) ? column : new Column(name, value.type()));
        }
        return new Plan.Project(input, outputs, values);
    }
}
