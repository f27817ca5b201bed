package io.colonnade.planner.keyed;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.SortKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How much of a table's conditions, and of a wanted order, one index can serve. Without an index it reads every row. */
final class AccessPath {
    private static final int UNIQUE_MATCH = 1000;
    private static final int EQUALITY = 4;
    private static final int RANGE = 2;

    /** One end of a range. */
    record Limit(Expr value, boolean inclusive) {}

    final @Nullable IndexDefinition index;
    /** The values of the leading key columns. One may be an exact number of a wider type than its column. */
    final List<Expr> equalities = new ArrayList<>();
    /** The values of an IN list, or of an OR of equalities, on the next key column. */
    List<Expr> choices = List.of();
    /** The conditions that every row found is known to meet. */
    final List<Expr> served = new ArrayList<>();

    @Nullable
    Limit low;

    @Nullable
    Limit high;

    boolean ordered;
    boolean descending;

    private final Plan.Scan scan;
    // The expressions that the index's hidden columns hold, by ordinal.
    private final Map<Integer, Expr> formulas = new HashMap<>();

    private AccessPath(Plan.Scan scan, @Nullable IndexDefinition index) {
        this.scan = scan;
        this.index = index;
    }

    /** @param known the columns whose values are at hand when the table is read */
    static AccessPath best(
            Plan.Scan scan, List<Expr> conditions, List<Column> known, List<SortKey> order, StorageContext context) {
        TableDefinition table = (TableDefinition) scan.relation();
        AccessPath best = new AccessPath(scan, null);
        for (IndexDefinition index : table.indexes()) {
            AccessPath path = new AccessPath(scan, index);
            if (!index.isPartial()
                    || conditions.containsAll(Exprs.conjuncts(path.formula(table, index.predicateColumn(), context)))) {
                for (int ordinal : index.columns()) {
                    if (!table.column(ordinal).isVisible()) {
                        path.formulas.put(ordinal, path.formula(table, ordinal, context));
                    }
                }
                path.match(table, index.columns(), conditions, known, order);
                best = path.merit() > best.merit() ? path : best;
            }
        }
        return best;
    }

    private Expr formula(TableDefinition table, int ordinal, StorageContext context) {
        List<Column> layout = new ArrayList<>();
        for (ColumnDefinition column : table.storedColumns()) {
            int output = scan.ordinals().indexOf(column.ordinal());
            layout.add(
                    output < 0
                            ? new Column(column.name(), column.type())
                            : scan.outputs().get(output));
        }
        return Exprs.withoutRelabeling(context.formula(table.column(ordinal), layout));
    }

    int merit() {
        return isUniqueMatch()
                ? UNIQUE_MATCH
                : EQUALITY * equalities.size()
                        + (!choices.isEmpty() ? EQUALITY : low != null || high != null ? RANGE : 0)
                        + (ordered ? 1 : 0);
    }

    boolean isUniqueMatch() {
        return index != null
                && index.isUnique()
                && !index.isDeferrable()
                && equalities.size() == index.columns().size();
    }

    private void match(
            TableDefinition table,
            List<Integer> ordinals,
            List<Expr> conditions,
            List<Column> known,
            List<SortKey> order) {
        for (int ordinal : ordinals) {
            if (!matchEquality(ordinal, conditions, known)) {
                if (matchList(ordinal, conditions, known)) {
                    return;
                }
                matchRange(ordinal, conditions, known);
                matchRowRange(ordinal, conditions, known);
                break;
            }
        }
        // Rows whose first key column is NULL are not in the index.
        boolean complete = !equalities.isEmpty()
                || low != null
                || high != null
                || table.column(ordinals.get(0)).notNull();
        descending = !order.isEmpty() && order.get(0).descending();
        ordered = complete && !order.isEmpty() && follows(table, ordinals, order);
        descending &= ordered;
    }

    private boolean matchEquality(int ordinal, List<Expr> conditions, List<Column> known) {
        for (Expr condition : conditions) {
            Expr.Compare test = testOf(ordinal, condition, known);
            if (test != null && test.operator() == Comparison.EQUAL) {
                equalities.add(test.right());
                served.add(condition);
                return true;
            }
        }
        return false;
    }

    private boolean matchList(int ordinal, List<Expr> conditions, List<Column> known) {
        for (Expr condition : conditions) {
            if (condition instanceof Expr.InList list
                    && isKey(list.value(), ordinal, true)
                    && Exprs.readsOnly(Exprs.and(list.members()), known)) {
                choices = list.members();
                served.add(condition);
                return true;
            }
        }
        for (Expr condition : conditions) {
            List<Expr> values = new ArrayList<>();
            for (Expr.Compare test : testsOfAlternatives(ordinal, condition, known)) {
                if (test.operator() == Comparison.EQUAL) {
                    values.add(test.right());
                }
            }
            if (!values.isEmpty() && values.size() == condition.operands().size()) {
                choices = values;
                return true;
            }
        }
        return false;
    }

    /** A test of the column from each side of an OR; none if a side has none. */
    private List<Expr.Compare> testsOfAlternatives(int ordinal, Expr condition, List<Column> known) {
        List<Expr.Compare> tests = new ArrayList<>();
        for (Expr side : condition instanceof Expr.Or ? condition.operands() : List.<Expr>of()) {
            Expr.Compare test = null;
            for (Expr term : Exprs.conjuncts(side)) {
                test = test == null ? testOf(ordinal, term, known) : test;
            }
            if (test == null) {
                return List.of();
            }
            tests.add(test);
        }
        return tests;
    }

    /** {@code (a, b) > (x, y)}, which is {@code a > x OR (a = x AND b > y)}, starts at {@code a = x}. */
    private void matchRowRange(int ordinal, List<Expr> conditions, List<Column> known) {
        for (Expr condition : conditions) {
            List<Expr.Compare> tests = testsOfAlternatives(ordinal, condition, known);
            // The binder uses one object for both places of x.
            if (tests.size() == 2
                    && tests.get(1).operator() == Comparison.EQUAL
                    && tests.get(0).right() == tests.get(1).right()) {
                Limit limit = new Limit(tests.get(0).right(), true);
                low = low == null && tests.get(0).operator() == Comparison.GREATER ? limit : low;
                high = high == null && tests.get(0).operator() == Comparison.LESS ? limit : high;
            }
        }
    }

    private void matchRange(int ordinal, List<Expr> conditions, List<Column> known) {
        Expr lowCondition = null;
        for (Expr condition : conditions) {
            Expr.Compare test = testOf(ordinal, condition, known);
            if (test == null) {
                continue;
            }
            Comparison operator = test.operator();
            if (low == null && (operator == Comparison.GREATER || operator == Comparison.GREATER_OR_EQUAL)) {
                low = new Limit(test.right(), operator == Comparison.GREATER_OR_EQUAL);
                lowCondition = condition;
            } else if (high == null && (operator == Comparison.LESS || operator == Comparison.LESS_OR_EQUAL)) {
                high = new Limit(test.right(), operator == Comparison.LESS_OR_EQUAL);
                served.add(condition);
            }
        }
        // NULLs sort last, so a range that is open at the top may run into them.
        if (lowCondition != null
                && (high != null
                        || (equalities.isEmpty() && !requireNonNull(index).nullsNotDistinct()))) {
            served.add(lowCondition);
        }
    }

    private boolean follows(TableDefinition table, List<Integer> ordinals, List<SortKey> order) {
        int next = equalities.size();
        for (SortKey key : order) {
            int ordinal = ordinalOf(key.column());
            if (ordinals.subList(0, equalities.size()).contains(ordinal) || (isUniqueMatch() && ordinal >= 0)) {
                continue;
            }
            if (next == ordinals.size()
                    || ordinals.get(next++) != ordinal
                    || key.descending() != descending
                    || (key.nullsFirst() != descending && !table.column(ordinal).notNull())) {
                return false;
            }
        }
        return true;
    }

    /** The condition as a comparison of the stored column, on the left, with a value that is at hand. */
    private Expr.@Nullable Compare testOf(int ordinal, Expr condition, List<Column> known) {
        if (!(condition instanceof Expr.Compare compare)) {
            return null;
        }
        boolean equality = compare.operator() == Comparison.EQUAL;
        if (isKey(compare.left(), ordinal, equality) && Exprs.readsOnly(compare.right(), known)) {
            return compare;
        }
        return isKey(compare.right(), ordinal, equality) && Exprs.readsOnly(compare.left(), known)
                ? new Expr.Compare(
                        compare.operator().mirrored(), /* left= */ compare.right(), /* right= */ compare.left())
                : null;
    }

    /** @param mayWiden whether the key column may stand under a cast that keeps every number as it is */
    private boolean isKey(Expr expr, int ordinal, boolean mayWiden) {
        Expr bare = Exprs.withoutRelabeling(expr);
        if (bare instanceof Column column
                ? ordinalOf(column) == ordinal
                : formulas.containsKey(ordinal) && bare.equals(formulas.get(ordinal))) {
            return bare.type().isPlain() == expr.type().isPlain();
        }
        return mayWiden
                && bare instanceof Expr.Call call
                && ExactNumbers.isWidening(call.function())
                && isKey(call.operands().get(0), ordinal, false);
    }

    private int ordinalOf(Column column) {
        int output = scan.outputs().indexOf(column);
        return output < 0 ? Integer.MIN_VALUE : scan.ordinals().get(output);
    }
}
