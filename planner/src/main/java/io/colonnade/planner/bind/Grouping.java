package io.colonnade.planner.bind;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.results.BoundTable;
import io.colonnade.planner.bind.values.Numbers;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.PlanRewrite;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.Projector;
import io.colonnade.planner.plan.SharedRows;
import io.colonnade.planner.plan.SortKey;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Query;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A query's GROUP BY: checks that what comes after it reads only keys and aggregates, and plans it. */
final class Grouping {
    private static final int MAX_SETS = 4096;
    private static final int MAX_CUBE_MEMBERS = 12;

    private final Scope scope;
    private final Targets targets;
    private final Plan input;
    private final Set<Column> inputColumns;
    private final List<Expr> keys = new ArrayList<>();
    /** What stands for each key after grouping. */
    private final List<Column> outputs = new ArrayList<>();

    private final List<BitSet> sets;

    Grouping(Query.Select select, Scope scope, Targets targets, Plan rows) {
        this.scope = scope;
        this.targets = targets;

        List<BitSet> product = List.of(new BitSet());
        for (Expression element : select.groupBy()) {
            product = product(product, sets(element));
        }
        sets = select.distinctGroupingSets() ? new ArrayList<>(new LinkedHashSet<>(product)) : product;
        input = SelectBinder.expanded(rows, takeSetsInKeys());
        inputColumns = new HashSet<>(input.outputs());
        for (Expr key : keys) {
            outputs.add(outputFor(key));
        }
    }

    /** The set-returning calls that keys read run before grouping; the others stay for afterwards. */
    private List<Level.SetUse> takeSetsInKeys() {
        List<Level.SetUse> uses = scope.level.sets;
        List<Level.SetUse> taken = new ArrayList<>();
        List<Expr> readers = new ArrayList<>(keys);
        for (int i = uses.size() - 1; i >= 0; i--) {
            List<Column> output = List.of(uses.get(i).output());
            if (readers.stream().anyMatch(reader -> Exprs.readsAny(reader, output))) {
                readers.addAll(uses.get(i).arguments());
                taken.add(uses.remove(i));
            }
        }
        return taken;
    }

    /** Arguments that could fail are computed only for the rows that pass an aggregate's FILTER. */
    static List<Expr> guarded(List<Expr> arguments, @Nullable Column filter) {
        List<Expr> guarded = new ArrayList<>();
        for (Expr argument : arguments) {
            Expr absent = new Expr.Constant(argument.type(), null);
            guarded.add(
                    filter != null && Exprs.canFail(argument)
                            ? new Expr.Case(argument.type(), List.of(filter, argument, absent))
                            : argument);
        }
        return guarded;
    }

    private Column outputFor(Expr key) {
        if (key instanceof Column column) {
            return sets.size() == 1 && inputColumns.contains(column) ? column : column.copy();
        }
        return new Column("key", key.type());
    }

    private List<BitSet> sets(Expression element) {
        if (!(element instanceof Expression.Grouping grouping)) {
            return List.of(keySet(element));
        }
        List<BitSet> result = new ArrayList<>();
        if (grouping.kind() == Expression.GroupingKind.SETS) {
            for (Expression member : grouping.members()) {
                result.addAll(sets(member));
            }
            return result;
        } else if (grouping.kind() == Expression.GroupingKind.CUBE
                && grouping.members().size() > MAX_CUBE_MEMBERS) {
            throw new SqlError(SqlState.TOO_MANY_COLUMNS, "CUBE is limited to 12 elements").at(grouping.token());
        }
        result.add(new BitSet());
        for (Expression member : grouping.members()) {
            List<BitSet> added = List.of(keySet(member));
            result.addAll(
                    0, product(grouping.kind() == Expression.GroupingKind.CUBE ? result : result.subList(0, 1), added));
        }
        return result;
    }

    private static List<BitSet> product(List<BitSet> left, List<BitSet> right) {
        if ((long) left.size() * right.size() > MAX_SETS) {
            throw new SqlError(SqlState.STATEMENT_TOO_COMPLEX, "too many grouping sets present (maximum 4096)");
        }
        List<BitSet> unions = new ArrayList<>();
        for (BitSet one : left) {
            for (BitSet other : right) {
                BitSet union = (BitSet) one.clone();
                union.or(other);
                unions.add(union);
            }
        }
        return unions;
    }

    private BitSet keySet(Expression element) {
        BitSet set = new BitSet();
        if (element instanceof Expression.Row row) {
            for (Expression field : row.fields()) {
                set.or(keySet(field));
            }
            return set;
        }
        for (Expr key : targets.groupKeys(element)) {
            if (!keys.contains(key)) {
                keys.add(key);
            }
            set.set(keys.indexOf(key));
        }
        return set;
    }

    /** The expression in terms of the grouping's outputs. */
    Expr rewrite(Expr expr) {
        int key = expr instanceof Expr.Constant && sets.size() == 1 ? -1 : keys.indexOf(expr);
        if (key >= 0) {
            return outputs.get(key);
        } else if (expr instanceof Column column) {
            return inputColumns.contains(column) ? dependent(column) : column;
        }
        List<Expr> operands = new ArrayList<>();
        for (Expr operand : expr.operands()) {
            operands.add(operand instanceof Expr.Constant ? operand : rewrite(operand));
        }
        Expr rewritten = Exprs.withOperands(expr, operands);
        if (!(rewritten instanceof Expr.Subquery)) {
            return rewritten;
        }
        return new PlanRewrite() {
            @Override
            protected Expr column(Column column) {
                return inputColumns.contains(column) ? rewrite(column) : column;
            }
        }.apply(rewritten);
    }

    /** A column that is not a key may still be read if its table's primary key is. */
    private Column dependent(Column column) {
        for (BoundTable table : scope.level.tables) {
            if (table.scan().outputs().contains(column) && groupsByPrimaryKey(table)) {
                for (BitSet set : sets) {
                    set.set(keys.size());
                }
                keys.add(column);
                outputs.add(outputFor(column));
                return outputs.get(outputs.size() - 1);
            }
        }
        String name = column.name();
        int token = SqlError.NO_POSITION;
        for (Names.Range range : scope.names.ranges) {
            for (Names.Field field : range.fields()) {
                if (field.column.equals(column)) {
                    name = field.table + "." + field.name();
                    token = field.lastMention;
                }
            }
        }
        String message =
                "column \"" + name + "\" must appear in the GROUP BY clause or be used in an aggregate function";
        throw new SqlError(SqlState.GROUPING_ERROR, message).at(token);
    }

    private boolean groupsByPrimaryKey(BoundTable table) {
        IndexDefinition primaryKey = table.table().primaryKey();
        if (primaryKey == null || primaryKey.isDeferrable()) {
            return false;
        }
        for (int ordinal : primaryKey.columns()) {
            int key = keys.indexOf(table.column(ordinal));
            for (BitSet set : sets) {
                if (key < 0 || !set.get(key)) {
                    return false;
                }
            }
        }
        scope.relyOn(primaryKey);
        return true;
    }

    /** Comes after every {@link #rewrite}, which may add keys. */
    Plan plan() {
        Projector conditions = new Projector(input);
        List<@Nullable Column> filters = new ArrayList<>();
        for (Level.AggregateUse use : scope.level.aggregates) {
            filters.add(conditions.optional(use.filter()));
        }
        Projector projector = new Projector(conditions.plan());
        List<Column> keyColumns = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            keyColumns.add(
                    sets.size() == 1 ? projector.define(outputs.get(i), keys.get(i)) : projector.column(keys.get(i)));
        }
        List<AggregateCall> calls = new ArrayList<>();
        for (Level.AggregateUse use : scope.level.aggregates) {
            Column filter = filters.get(calls.size());
            List<Column> arguments = projector.columns(guarded(use.arguments(), filter));
            List<SortKey> order = new Level.Order(
                            guarded(use.order().keys(), filter), use.order().written())
                    .project(projector);
            calls.add(new AggregateCall(use.output(), use.function(), arguments, use.distinct(), filter, order));
        }
        Plan.Aggregate all = new Plan.Aggregate(projector.plan(), keyColumns, calls);
        return sets.size() == 1
                ? Plans.extend(all, groupingValues(sets.get(0)))
                : eachSet(projector.planWith(Plans.columnsRead(all)), all);
    }

    private Map<Column, Expr> groupingValues(BitSet set) {
        Map<Column, Expr> values = new LinkedHashMap<>();
        for (Level.GroupingUse use : scope.level.groupings) {
            int bits = 0;
            for (Expr argument : use.keys()) {
                if (!keys.contains(argument)) {
                    String message = "arguments to GROUPING must be grouping expressions of the associated query level";
                    throw new SqlError(SqlState.GROUPING_ERROR, message).at(use.token());
                }
                bits = bits << 1 | (set.get(keys.indexOf(argument)) ? 0 : 1);
            }
            values.put(use.output(), Numbers.integer(bits));
        }
        return values;
    }

    /** Reads the rows once for each set. */
    private Plan eachSet(Plan rows, Plan.Aggregate all) {
        SharedRows shared = new SharedRows("grouping sets");
        List<Column> results = new ArrayList<>(outputs);
        all.calls().forEach(call -> results.add(call.output()));
        results.addAll(groupingValues(new BitSet()).keySet());
        List<Plan> branches = new ArrayList<>();
        for (BitSet set : sets) {
            Map<Column, Column> own = new LinkedHashMap<>();
            rows.outputs().forEach(column -> own.put(column, column.copy()));
            List<Column> setKeys = new ArrayList<>();
            List<Expr> values = new ArrayList<>();
            for (int i = 0; i < keys.size(); i++) {
                Column key = requireNonNull(own.get(all.keys().get(i)));
                values.add(set.get(i) ? key : new Expr.Constant(key.type(), null));
                if (set.get(i)) {
                    setKeys.add(key);
                }
            }
            List<AggregateCall> calls = new ArrayList<>();
            for (AggregateCall call : all.calls()) {
                calls.add(copy(call, own));
                values.add(calls.get(calls.size() - 1).output());
            }
            values.addAll(groupingValues(set).values());
            Plan groups = new Plan.Aggregate(new Plan.SharedScan(shared, List.copyOf(own.values())), setKeys, calls);
            branches.add(new Plan.Project(groups, Plans.copies(results), values));
        }
        return new Plan.With(shared, rows, new Plan.UnionAll(branches, results));
    }

    private static AggregateCall copy(AggregateCall call, Map<Column, Column> own) {
        List<Column> arguments = new ArrayList<>();
        call.arguments().forEach(argument -> arguments.add(requireNonNull(own.get(argument))));
        List<SortKey> order = new ArrayList<>();
        for (SortKey key : call.order()) {
            order.add(new SortKey(requireNonNull(own.get(key.column())), key.descending(), key.nullsFirst()));
        }
        Column filter = call.filter() == null ? null : own.get(call.filter());
        return new AggregateCall(call.output().copy(), call.function(), arguments, call.distinct(), filter, order);
    }
}
