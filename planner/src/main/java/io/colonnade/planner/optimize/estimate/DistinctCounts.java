package io.colonnade.planner.optimize.estimate;

import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.SharedRows;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.table.TableSnapshot;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How many distinct values each column has at its source, before filters and joins. */
public final class DistinctCounts {
    public static final double UNKNOWN = 1e18;
    private static final int SAMPLE_ROWS = 256;

    private final StatementContext context;
    private final Map<Column, Plan> definers = new HashMap<>();
    private final Map<Column, Double> counts = new HashMap<>();
    private final Map<SharedRows, Plan> definitions = new HashMap<>();
    private final Set<Plan> learned = Collections.newSetFromMap(new IdentityHashMap<>());

    DistinctCounts(StatementContext context) {
        this.context = context;
    }

    /** Notes where the plan's columns come from. */
    void learn(Plan plan) {
        if (!learned.add(plan)) {
            return;
        } else if (plan instanceof Plan.With with) {
            definitions.put(with.rows(), with.definition());
        } else if (plan instanceof Plan.Recursion recursion) {
            definitions.put(recursion.lastRound(), recursion.seed());
        }
        for (Plan input : plan.inputs()) {
            learn(input);
        }
        if (plan instanceof Plan.Scan
                || plan instanceof Plan.FileScan
                || plan instanceof Plan.Project
                || plan instanceof Plan.UnionAll
                || plan instanceof Plan.SharedScan) {
            for (Column column : plan.outputs()) {
                definers.putIfAbsent(column, plan);
            }
        }
    }

    @Nullable
    Plan definitionOf(SharedRows rows) {
        return definitions.get(rows);
    }

    public double of(Expr expr) {
        if (!(expr instanceof Column column)) {
            double product = 1;
            for (Column input : Exprs.columns(expr)) {
                product *= of(input);
            }
            return Math.min(product, Types.BOOLEAN.equals(expr.type()) ? 2 : UNKNOWN);
        }
        Double known = counts.get(column);
        if (known == null) {
            counts.put(column, UNKNOWN);
            known = Math.max(1, count(column, definers.get(column)));
            counts.put(column, known);
        }
        return known;
    }

    /** The rows of the table that a column comes from. */
    public double tableRows(Column column) {
        return definers.get(column) instanceof Plan.Scan scan
                ? context.snapshot(scan.relation()).estimatedRows()
                : UNKNOWN;
    }

    private double count(Column column, @Nullable Plan definer) {
        if (definer == null) {
            return UNKNOWN;
        }
        int place = definer.outputs().indexOf(column);
        if (definer instanceof Plan.Scan scan) {
            return stored(context.snapshot(scan.relation()), scan.ordinals().get(place));
        } else if (definer instanceof Plan.FileScan scan) {
            return scan.file().estimatedRows();
        } else if (definer instanceof Plan.Project project) {
            return of(project.expressions().get(place));
        } else if (definer instanceof Plan.SharedScan scan) {
            Plan definition = definitions.get(scan.rows());
            return definition == null || place >= definition.outputs().size()
                    ? UNKNOWN
                    : of(definition.outputs().get(place));
        }
        double most = definer.inputs().size();
        for (Plan input : definer.inputs()) {
            most = Math.max(most, of(input.outputs().get(place)));
        }
        return most;
    }

    private static double stored(TableSnapshot table, int ordinal) {
        double rows = (double) table.estimatedRows();
        if (ordinal < 0 || table.segmentCount() == 0) {
            return rows;
        }
        long sealed = table.sealedDistinctEstimate(ordinal);
        return Math.min(
                rows, sealed > 0 ? (double) sealed : sampled(table.segment(0).column(ordinal)));
    }

    /** From the share of a sample's values that it holds just once: those stand for all the values that it missed. */
    private static double sampled(ColumnChunk chunk) {
        int size = Math.min(SAMPLE_ROWS, chunk.rowCount());
        Map<@Nullable Object, Boolean> seenOnce = new HashMap<>();
        for (int i = 0; i < size; i++) {
            Object value = chunk.get((int) ((long) i * chunk.rowCount() / size));
            Object key = value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
            seenOnce.put(key, !seenOnce.containsKey(key));
        }
        double once = Collections.frequency(seenOnce.values(), true);
        return size == 0 ? 0 : size * (double) seenOnce.size() / (size - once + once * size / chunk.rowCount());
    }
}
