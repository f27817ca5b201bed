package io.colonnade.planner.execute.join;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.evaluate.KeyForm;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.RowStore;
import io.colonnade.planner.execute.sort.RowSorter;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.SortKey;
import io.colonnade.planner.types.Types;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Narrows a join without keys by its inequalities. Build rows are sorted by a value that must not exceed the probe
 * row's, which bounds the candidates from above; the running maximum of a value that must reach the probe row's bounds
 * them from below. That serves {@code x BETWEEN low AND high} whichever side holds the interval.
 */
final class RangeIndex {
    private final @Nullable Bound atMost;
    private final @Nullable Bound atLeast;
    private final int[] rows;
    private final long[] ascending;
    private final long[] runningMaximum;

    private record Bound(Expr probe, LongVector buildValues) {}

    private RangeIndex(@Nullable Bound atMost, @Nullable Bound atLeast, BuildSide build, Execution execution) {
        this.atMost = atMost;
        this.atLeast = atLeast;
        Bound sortedBy = requireNonNull(atMost != null ? atMost : atLeast);
        Column key = new Column("bound", Types.BIGINT);
        rows = RowSorter.sort(
                new RowStore(new Vector[] {sortedBy.buildValues}, build.rowCount()),
                List.of(key),
                List.of(new SortKey(key, false, false)),
                execution);
        // A row with a NULL bound matches nothing.
        int count = Bits.retain(sortedBy.buildValues.validity(), rows, rows.length);
        count = atLeast == null ? count : Bits.retain(atLeast.buildValues.validity(), rows, count);
        ascending = new long[count];
        runningMaximum = new long[count];
        for (int i = 0; i < count; i++) {
            Cancellation.pollAt(i);
            ascending[i] = sortedBy.buildValues.getLong(rows[i]);
            long reach = atLeast == null ? Long.MAX_VALUE : atLeast.buildValues.getLong(rows[i]);
            runningMaximum[i] = i == 0 ? reach : Math.max(reach, runningMaximum[i - 1]);
        }
    }

    /** Null unless some condition is an inequality between longs of the two sides. */
    static @Nullable RangeIndex of(
            List<Expr> conditions, List<Column> probeColumns, BuildSide build, Execution execution) {
        Bound atMost = null;
        Bound atLeast = null;
        for (Expr condition : conditions) {
            Expr.Compare sides = Exprs.across(condition, probeColumns, build.layout());
            // An operand that can fail may rely on an earlier condition to keep rows from it.
            if (sides == null
                    || sides.operator().holds(-1) == sides.operator().holds(1)
                    || (Exprs.canFail(sides) && !isUnguarded(condition, conditions, probeColumns, build))) {
                continue;
            }
            Expr buildKey = KeyForm.of(sides.right());
            if (buildKey.type().kind() == Kind.LONG && build.values(buildKey) instanceof LongVector values) {
                Bound bound = new Bound(KeyForm.of(sides.left()), values);
                atMost = atMost == null && sides.operator().holds(1) ? bound : atMost;
                atLeast = atLeast == null && sides.operator().holds(-1) ? bound : atLeast;
            }
        }
        return atMost == null && atLeast == null ? null : new RangeIndex(atMost, atLeast, build, execution);
    }

    private static boolean isUnguarded(
            Expr condition, List<Expr> conditions, List<Column> probeColumns, BuildSide build) {
        return conditions.subList(0, conditions.indexOf(condition)).stream()
                .allMatch(earlier -> Exprs.across(earlier, probeColumns, build.layout()) != null);
    }

    int[] rows() {
        return rows;
    }

    /** What {@link #narrow} must be given for each probe row. */
    List<Expr> probeValues() {
        return List.of(
                requireNonNull(atMost != null ? atMost : atLeast).probe,
                requireNonNull(atLeast != null ? atLeast : atMost).probe);
    }

    /** Writes the part of {@link #rows} that each probe row may match; the conditions themselves decide at its edges. */
    void narrow(Vector[] values, int count, int[] froms, int[] tos) {
        boolean areLongs = values[0].kind() == Kind.LONG && values[1].kind() == Kind.LONG;
        for (int row = 0; row < count; row++) {
            boolean isNull = values[0].isNull(row) || values[1].isNull(row);
            tos[row] = isNull
                    ? 0
                    : atMost == null || !areLongs ? ascending.length : countBelow(ascending, values[0].getLong(row), 1);
            froms[row] =
                    isNull || !areLongs ? 0 : Math.min(tos[row], countBelow(runningMaximum, values[1].getLong(row), 0));
        }
    }

    /** How many sorted values compare with {@code value} as less than {@code order}: 0 for below, 1 for up to it. */
    private static int countBelow(long[] sorted, long value, int order) {
        int low = 0;
        int high = sorted.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (Long.compare(sorted[middle], value) < order) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
