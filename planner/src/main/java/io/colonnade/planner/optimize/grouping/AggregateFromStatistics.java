package io.colonnade.planner.optimize.grouping;

import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.optimize.rewrite.Rewriter;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.planner.plan.StoredColumn;
import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.table.SegmentView;
import io.colonnade.storage.table.TableSnapshot;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongBuilder;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a whole table's counts, minimums and maximums from what its segments record, and reads only those that cannot tell. */
public final class AggregateFromStatistics extends Rewriter {
    /** Past this many, reading them on all threads is quicker. */
    private static final int MOST_SEGMENTS_READ = 3;

    private final StatementContext context;

    public AggregateFromStatistics(StatementContext context) {
        this.context = context;
    }

    @Override
    protected Plan rewriteNode(Plan node) {
        if (!(node instanceof Plan.Aggregate aggregate
                && aggregate.keys().isEmpty()
                && aggregate.input() instanceof Plan.Scan scan)) {
            return node;
        }
        TableSnapshot table = context.snapshot(scan.relation());
        List<Expr> results = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            StoredColumn column = call.arguments().size() == 1
                    ? StoredColumn.of(scan, call.arguments().get(0), table)
                    : null;
            AggregateFunction.Role role = call.function().role();
            SqlType type = call.output().type();
            if (call.arguments().size() > 1
                    || call.filter() != null
                    || call.distinct()
                    || !call.order().isEmpty()) {
                return node;
            } else if (role == AggregateFunction.Role.COUNT) {
                results.add(Exprs.bigint(count(table, column)));
            } else if ((role == AggregateFunction.Role.MINIMUM || role == AggregateFunction.Role.MAXIMUM)
                    && column != null
                    && type.isPlain()
                    && type.equals(call.arguments().get(0).type())
                    && isQuickToBound(column)) {
                Long extreme = extreme(column, role == AggregateFunction.Role.MAXIMUM);
                results.add(new Expr.Constant(type, extreme == null ? null : type.decode(extreme)));
            } else {
                return node;
            }
        }
        return new Plan.Values(aggregate.outputs(), List.of(results));
    }

    private static long count(TableSnapshot table, @Nullable StoredColumn column) {
        long count = 0;
        for (int index = 0; index < table.segmentCount(); index++) {
            SegmentView segment = table.segment(index);
            long[] rows = rowsThatCount(segment, column == null ? null : column.chunk(index));
            count += rows == null ? segment.rowCount() : Bits.count(rows, segment.rowCount());
        }
        return count;
    }

    private static long @Nullable [] rowsThatCount(SegmentView segment, @Nullable ColumnChunk chunk) {
        return Bits.both(
                segment.visibleRows(), chunk == null ? null : chunk.validity(), segment.rowCount(), new Scratch());
    }

    private static boolean isQuickToBound(StoredColumn column) {
        int toRead = 0;
        for (int index = 0; index < column.table().segmentCount(); index++) {
            if (column.chunk(index).kind() != Kind.LONG) {
                return false;
            }
            toRead += recordsExtremes(column, index) ? 0 : 1;
        }
        return toRead <= MOST_SEGMENTS_READ;
    }

    private static boolean recordsExtremes(StoredColumn column, int index) {
        return column.chunk(index).hasExactBounds()
                && column.table().segment(index).visibleRows() == null;
    }

    private static @Nullable Long extreme(StoredColumn column, boolean greatest) {
        LongBuilder candidates = new LongBuilder(column.table().segmentCount());
        for (int index = 0; index < column.table().segmentCount(); index++) {
            SegmentView segment = column.table().segment(index);
            ColumnChunk chunk = column.chunk(index);
            long[] rows = rowsThatCount(segment, chunk);
            if (rows != null && Bits.count(rows, segment.rowCount()) == 0) {
                continue;
            }
            if (recordsExtremes(column, index)) {
                candidates.appendLong(greatest ? chunk.maximum() : chunk.minimum());
            } else {
                long[] values = chunk.read(0, segment.rowCount(), new Scratch())
                        .asLongs(new Scratch())
                        .values();
                LongVector counted = new LongVector(values, segment.rowCount(), rows).measured();
                candidates.appendLong(greatest ? counted.high() : counted.low());
            }
        }
        LongVector all = candidates.view().asLongs(new Scratch());
        return all.size() == 0 ? null : (Long) (greatest ? all.high() : all.low());
    }
}
