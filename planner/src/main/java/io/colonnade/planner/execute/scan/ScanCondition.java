package io.colonnade.planner.execute.scan;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Shortcuts;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.table.SegmentView;
import io.colonnade.storage.table.TableSnapshot;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongRange;
import io.colonnade.storage.vector.LongTest;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One test of a scan.
 *
 * @param expr what must be TRUE; absent for a filter from a join, which the scan is free to skip
 * @param test the same as a set of the stored longs of column number {@code column}, where it can be put so
 */
record ScanCondition(@Nullable Expr expr, @Nullable LongTest test, int column, int ordinal) {

    static List<ScanCondition> of(
            Plan.Scan scan,
            List<Expr> conditions,
            List<KeyFilter> filters,
            TableSnapshot table,
            StatementContext context) {
        List<ScanCondition> all = new ArrayList<>();
        List<Expr> fallible = new ArrayList<>();
        for (Expr condition : conditions) {
            ColumnRange range = context.isRuleEnabled(Shortcuts.SCAN_RANGES)
                    ? ColumnRange.of(condition, scan, table, context)
                    : null;
            if (range == null && Exprs.canFail(condition)) {
                fallible.add(condition);
            } else if (range == null) {
                all.add(new ScanCondition(condition, null, -1, -1));
            } else {
                addRange(all, condition, range, scan);
            }
        }
        if (!fallible.isEmpty()) {
            all.add(new ScanCondition(Exprs.and(fallible), null, -1, -1));
        }
        for (KeyFilter filter : filters) {
            int column = scan.outputs().indexOf(filter.column());
            all.add(new ScanCondition(
                    null, filter.test(), column, scan.ordinals().get(column)));
        }
        return all;
    }

    private static void addRange(List<ScanCondition> all, Expr condition, ColumnRange range, Plan.Scan scan) {
        int column = scan.outputs().indexOf(range.column());
        LongRange values = range.values();
        for (int i = 0; i < all.size(); i++) {
            ScanCondition other = all.get(i);
            if (other.column == column
                    && other.test instanceof LongRange earlier
                    && !earlier.inverted()
                    && !values.inverted()) {
                LongRange both = LongRange.between(
                        Math.max(earlier.low(), values.low()), Math.min(earlier.high(), values.high()));
                all.set(
                        i,
                        new ScanCondition(
                                Exprs.and(List.of(requireNonNull(other.expr), condition)),
                                both,
                                column,
                                other.ordinal));
                return;
            }
        }
        all.add(new ScanCondition(condition, values, column, scan.ordinals().get(column)));
    }

    /** False only if the segment's statistics rule out every row. */
    boolean mayMatch(SegmentView segment) {
        if (test == null) {
            return true;
        }
        ColumnChunk chunk = segment.column(ordinal);
        return chunk.kind() != Kind.LONG || test.overlaps(chunk.minimum(), chunk.maximum());
    }

    /** False if the segment's statistics show that every row passes. */
    boolean isNeededFor(SegmentView segment) {
        if (test == null) {
            return true;
        }
        ColumnChunk chunk = segment.column(ordinal);
        return chunk.kind() == Kind.LONG
                ? chunk.validity() != null || !test.covers(chunk.minimum(), chunk.maximum())
                : expr != null;
    }
}
