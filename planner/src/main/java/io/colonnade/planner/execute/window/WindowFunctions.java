package io.colonnade.planner.execute.window;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.execute.aggregate.RangeAggregation;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.SortKey;
import io.colonnade.planner.plan.WindowCall;
import io.colonnade.planner.types.FloatType;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongBuilder;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.List;

/** The value of a window call for each row of a stretch. */
final class WindowFunctions {
    private WindowFunctions() {}

    static Vector compute(WindowCall call, List<SortKey> order, Stretch stretch, Execution execution) {
        return switch (call.function()) {
            case AGGREGATE -> aggregate(call, order, stretch, execution);
            case LAG, LEAD -> neighbours(call, stretch);
            case FIRST_VALUE, LAST_VALUE, NTH_VALUE ->
                frameValues(call, new Frames(call.frame(), order, stretch), stretch);
            case NTILE -> tiles(stretch.column(call.arguments().get(0)), stretch);
            case ROW_NUMBER -> rowNumbers(stretch);
            default -> rankings(call.function(), stretch);
        };
    }

    private static Vector aggregate(WindowCall call, List<SortKey> order, Stretch stretch, Execution execution) {
        AggregateCall aggregate = new AggregateCall(
                call.output(), requireNonNull(call.aggregate()), call.arguments(), false, call.filter(), List.of());
        WindowCall.Frame frame = call.frame();
        return frame.isWholePartition(!order.isEmpty())
                ? RangeAggregation.computeForRuns(
                        aggregate, stretch.rows(), stretch.layout(), stretch.partitions.runOf(), execution)
                : RangeAggregation.compute(
                        aggregate, stretch.rows(), stretch.layout(), new Frames(frame, order, stretch), execution);
    }

    private static Vector rowNumbers(Stretch stretch) {
        LongBuilder numbers = new LongBuilder(stretch.size);
        for (int row = 0; row < stretch.size; row = stretch.partitions.end(row)) {
            numbers.appendSequence(stretch.rowsBefore() + 1L, 1, stretch.partitions.end(row) - row);
        }
        return numbers.view();
    }

    private static Vector rankings(WindowCall.Operation function, Stretch stretch) {
        long[] ranks = new long[stretch.size];
        Stretch.Runs peers = stretch.peers();
        for (int row = 0; row < ranks.length; row++) {
            int first = stretch.partitions.start(row);
            Cancellation.pollAt(row);
            double rows = stretch.partitions.end(row) - first;
            ranks[row] = switch (function) {
                case RANK -> peers.start(row) - first + 1L;
                case DENSE_RANK -> peers.runOf()[row] - peers.runOf()[first] + 1L;
                case PERCENT_RANK -> FloatType.toPhysical((peers.start(row) - first) / Math.max(1, rows - 1));
                default -> FloatType.toPhysical((peers.end(row) - first) / rows);
            };
        }
        return new LongVector(ranks, ranks.length, null).measured();
    }

    private static Vector tiles(Vector tileCounts, Stretch stretch) {
        LongBuilder tiles = new LongBuilder(stretch.size);
        for (int row = 0; row < stretch.size; row++) {
            int first = stretch.partitions.start(row);
            Cancellation.pollAt(row);
            if (tileCounts.isNull(first)) {
                tiles.appendNull();
                continue;
            }
            long count = tileCounts.getLong(first);
            if (count <= 0) {
                throw new SqlError(SqlState.INVALID_ARGUMENT_FOR_NTILE, "argument of ntile must be greater than zero");
            }
            // The first tiles take one row more each, until the rest divide evenly.
            long small = (stretch.partitions.end(row) - first) / count;
            long largeTiles = (stretch.partitions.end(row) - first) % count;
            int place = row - first;
            tiles.appendLong(
                    1 + (place < largeTiles * (small + 1) ? place / (small + 1) : (place - largeTiles) / small));
        }
        return tiles.view();
    }

    private static Vector neighbours(WindowCall call, Stretch stretch) {
        List<Vector> arguments = call.arguments().stream().map(stretch::column).toList();
        Vector distances = arguments.size() > 1 ? arguments.get(1) : new ConstantVector(Kind.LONG, 1L, stretch.size);
        int direction = call.function() == WindowCall.Operation.LAG ? -1 : 1;
        VectorBuilder values = VectorBuilder.of(call.output().type().kind(), stretch.size);
        for (int row = 0; row < stretch.size; row++) {
            Cancellation.pollAt(row);
            long other = distances.isNull(row) ? -1 : row + direction * distances.getLong(row);
            if (other >= stretch.partitions.start(row) && other < stretch.partitions.end(row)) {
                values.append(arguments.get(0), (int) other);
            } else if (arguments.size() > 2 && !distances.isNull(row)) {
                values.append(arguments.get(2), row);
            } else {
                values.appendNull();
            }
        }
        return values.view();
    }

    private static Vector frameValues(WindowCall call, Frames frames, Stretch stretch) {
        Vector source = stretch.column(call.arguments().get(0));
        Vector places = call.arguments().size() > 1
                ? stretch.column(call.arguments().get(1))
                : new ConstantVector(Kind.LONG, 1L, stretch.size);
        VectorBuilder values = VectorBuilder.of(call.output().type().kind(), stretch.size);
        int[] bounds = new int[RangeAggregation.MOST_BOUNDS];
        for (int row = 0; row < stretch.size; row++) {
            if (!places.isNull(row) && places.getLong(row) <= 0) {
                throw new SqlError(
                        SqlState.INVALID_ARGUMENT_FOR_NTH_VALUE, "argument of nth_value must be greater than zero");
            }
            Cancellation.pollAt(row);
            int ranges = frames.of(row, bounds);
            int chosen = places.isNull(row)
                    ? -1
                    : call.function() == WindowCall.Operation.LAST_VALUE
                            ? last(bounds, ranges)
                            : nth(bounds, ranges, places.getLong(row) - 1);
            if (chosen < 0) {
                values.appendNull();
            } else {
                values.append(source, chosen);
            }
        }
        return values.view();
    }

    private static int nth(int[] bounds, int ranges, long skipped) {
        long left = skipped;
        for (int i = 0; i < 2 * ranges; i += 2) {
            if (left < bounds[i + 1] - bounds[i]) {
                return (int) (bounds[i] + left);
            }
            left -= bounds[i + 1] - bounds[i];
        }
        return -1;
    }

    private static int last(int[] bounds, int ranges) {
        for (int i = 2 * ranges - 2; i >= 0; i -= 2) {
            if (bounds[i + 1] > bounds[i]) {
                return bounds[i + 1] - 1;
            }
        }
        return -1;
    }
}
