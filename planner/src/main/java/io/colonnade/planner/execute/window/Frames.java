package io.colonnade.planner.execute.window;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.execute.aggregate.RangeAggregation;
import io.colonnade.planner.plan.SortKey;
import io.colonnade.planner.plan.WindowCall;
import io.colonnade.planner.syntax.WindowSpec;
import io.colonnade.planner.types.SqlType;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Vector;
import java.util.List;

/** Each row's frame within its stretch. An exclusion cuts a frame into up to three ranges. */
final class Frames implements RangeAggregation.Ranges {
    private final WindowCall.Frame frame;
    private final Stretch stretch;
    private final int[] starts;
    private final int[] ends;

    Frames(WindowCall.Frame frame, List<SortKey> order, Stretch stretch) {
        this.frame = frame;
        this.stretch = stretch;
        this.starts = edges(frame.start(), false, order);
        this.ends = edges(frame.end(), true, order);
    }

    @Override
    public int of(int row, int[] bounds) {
        int start = starts[row];
        int end = Math.max(start, ends[row]);
        bounds[0] = start;
        if (frame.exclusion() == WindowSpec.Exclusion.NO_OTHERS) {
            bounds[1] = end;
            return 1;
        }
        boolean onlySelf = frame.exclusion() == WindowSpec.Exclusion.CURRENT_ROW;
        bounds[1] = clamp(onlySelf ? row : stretch.peers().start(row), start, end);
        bounds[2] = row;
        bounds[3] = frame.exclusion() == WindowSpec.Exclusion.TIES && row >= start && row < end ? row + 1 : row;
        bounds[4] = clamp(onlySelf ? row + 1 : stretch.peers().end(row), start, end);
        bounds[5] = end;
        return 3;
    }

    /** For each row, the first row of its frame; or, for the end, the one after its last. */
    private int[] edges(WindowCall.Bound bound, boolean isEnd, List<SortKey> order) {
        int[] edges = new int[stretch.size];
        Stretch.Runs partitions = stretch.partitions;
        Vector offsets = bound.offset() == null ? null : stretch.column(bound.offset());
        int direction = bound.edge() == WindowSpec.Edge.PRECEDING ? -1 : 1;
        for (int row = 0; row < edges.length; row++) {
            Cancellation.pollAt(row);
            if (bound.edge() == WindowSpec.Edge.UNBOUNDED_PRECEDING) {
                edges[row] = partitions.start(row);
            } else if (bound.edge() == WindowSpec.Edge.UNBOUNDED_FOLLOWING) {
                edges[row] = partitions.end(row);
            } else if (frame.unit() == WindowSpec.Unit.RANGE && offsets != null && !offsets.isNull(row)) {
                edges[row] =
                        edgeByValue(row, offsets, requireNonNull(bound.offset()).type(), order.get(0), isEnd);
            } else {
                boolean counted = offsets != null && frame.unit() != WindowSpec.Unit.RANGE;
                edges[row] = edgeByCount(
                        row,
                        (counted ? direction * distance(requireNonNull(offsets), row, isEnd) : 0) + (isEnd ? 1 : 0));
            }
        }
        return edges;
    }

    /** The start of the row, or peer group, that lies {@code steps} after the row's own. */
    private int edgeByCount(int row, long steps) {
        int first = stretch.partitions.start(row);
        int end = stretch.partitions.end(row);
        if (frame.unit() == WindowSpec.Unit.ROWS) {
            return clamp(row + steps, first, end);
        }
        int[] groupOf = stretch.peers().runOf();
        return stretch.peers().starts()[clamp(groupOf[row] + steps, groupOf[first], groupOf[end - 1] + 1)];
    }

    private static long distance(Vector offsets, int row, boolean isEnd) {
        String which = isEnd ? "ending" : "starting";
        if (offsets.isNull(row)) {
            throw new SqlError(SqlState.NULL_VALUE_NOT_ALLOWED, "frame " + which + " offset must not be null");
        } else if (offsets.getLong(row) < 0) {
            throw new SqlError(
                    SqlState.INVALID_PRECEDING_OR_FOLLOWING_SIZE, "frame " + which + " offset must not be negative");
        }
        return Math.min(offsets.getLong(row), Integer.MAX_VALUE);
    }

    /** By bisection, the partition's first row that does not sort before the edge's value; for an end, that sorts after. */
    private int edgeByValue(int row, Vector edgeValues, SqlType edgeType, SortKey key, boolean isEnd) {
        SqlType type = key.column().type();
        Vector keys = stretch.column(key.column());
        boolean asLongs = type.isPlain() && keys.kind() == Kind.LONG && edgeValues.kind() == Kind.LONG;
        Object edge = asLongs ? null : edgeType.valueAt(edgeValues, row);
        int low = stretch.partitions.start(row);
        int high = stretch.partitions.end(row);
        while (low < high) {
            int middle = (low + high) >>> 1;
            int order;
            if (keys.isNull(middle)) {
                order = key.nullsFirst() ? -1 : 1;
            } else {
                order = edge == null
                        ? Long.compare(keys.getLong(middle), edgeValues.getLong(row))
                        : type.compare(requireNonNull(type.valueAt(keys, middle)), edge);
                order = key.descending() ? -Integer.signum(order) : order;
            }
            if (order < 0 || (isEnd && order == 0)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static int clamp(long value, int least, int most) {
        return (int) Math.max(least, Math.min(most, value));
    }
}
