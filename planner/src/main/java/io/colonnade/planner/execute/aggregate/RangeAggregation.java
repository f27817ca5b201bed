package io.colonnade.planner.execute.aggregate;

import io.colonnade.planner.evaluate.RowLists;
import io.colonnade.planner.evaluate.SelectedBatch;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;

/**
 * An aggregate over ranges of rows, one set of ranges for each row: a window's frames. Every row starts as a group of
 * its own. A frame that extends the one before it adds the new rows to that one's result. One that slides on is the
 * sum of a suffix of the rows before a pivot and of all the rows after it. Any other is put together from a tree of
 * partial results, so no frame costs more than the logarithm of its length.
 */
public final class RangeAggregation {
    public static final int MOST_BOUNDS = 6;
    private static final int SHORT_RANGE = 16;
    private static final int SHORTEST_SLIDE = 5;

    private final Aggregator groups;
    private final int size;
    private int groupCount;
    // Node n of the tree, above nodes 2n and 2n + 1, is group firstNode + n; row r is its leaf size + r.
    private int firstNode = -1;
    // Group firstSuffix + r holds the rows from r up to the pivot; the group size further on, those from a pivot r on.
    private int firstSuffix = -1;
    private int suffixesFrom;
    private int pivot;
    private int afterPivotEnd;
    // Merges that are yet to be made, in order.
    private final int[] sources;
    private final int[] targets;
    private int pending;
    private final Execution execution;

    public interface Ranges {
        /** Writes the start and end of each of the row's ranges, in order, and returns how many ranges there are. */
        int of(int row, int[] bounds);
    }

    private RangeAggregation(AggregateCall call, Batch rows, List<Column> layout, Execution execution) {
        this.execution = execution;
        size = rows.size();
        sources = new int[Math.min(Batch.CAPACITY, 4 * size)];
        targets = new int[sources.length];
        groups = new Aggregator(call, layout, execution);
        groups.add(rows, RowLists.all(size, new Scratch()), size);
        groupCount = 2 * size;
        groups.finish(groupCount);
    }

    public static Vector compute(
            AggregateCall call, Batch rows, List<Column> layout, Ranges ranges, Execution execution) {
        return Aggregator.isMergeable(call)
                ? new RangeAggregation(call, rows, layout, execution).byMerging(ranges)
                : rowByRow(call, rows, layout, ranges, execution);
    }

    /** For frames that are whole runs of rows: {@code runOf} numbers each row's run. */
    public static Vector computeForRuns(
            AggregateCall call, Batch rows, List<Column> layout, int[] runOf, Execution execution) {
        int runs = runOf[rows.size() - 1] + 1;
        Aggregator groups = new Aggregator(call, layout, execution);
        groups.add(rows, runOf, runs);
        groups.finish(runs);
        return groups.results(RowLists.all(runs, new Scratch()), runs, new Scratch())
                .gather(runOf, rows.size(), new Scratch());
    }

    private Vector byMerging(Ranges ranges) {
        int[] resultOf = new int[size];
        int[] bounds = new int[MOST_BOUNDS];
        int lastStart = -1;
        int lastEnd = -1;
        for (int row = 0; row < size; row++) {
            Cancellation.pollAt(row);
            int count = ranges.of(row, bounds);
            boolean extendsLast = count == 1 && bounds[0] == lastStart && bounds[1] >= lastEnd;
            resultOf[row] = extendsLast && bounds[1] == lastEnd ? resultOf[row - 1] : size + row;
            if (extendsLast && bounds[1] > lastEnd) {
                merge(resultOf[row - 1], resultOf[row]);
                addRows(lastEnd, bounds[1], resultOf[row]);
            } else if (!extendsLast && count == 1 && bounds[0] >= lastEnd) {
                addRows(bounds[0], bounds[1], resultOf[row]);
            } else if (!extendsLast && count == 1 && bounds[0] >= suffixesFrom && bounds[1] >= afterPivotEnd) {
                slideTo(bounds[0], bounds[1], resultOf[row]);
            } else if (!extendsLast) {
                for (int i = 0; i < 2 * count; i += 2) {
                    addRange(bounds[i], bounds[i + 1], resultOf[row]);
                }
            }
            lastStart = bounds[0];
            lastEnd = bounds[1];
        }
        mergePending();
        return groups.results(resultOf, size, new Scratch());
    }

    private void merge(int group, int target) {
        sources[pending] = group;
        targets[pending++] = target;
        if (pending == sources.length) {
            mergePending();
        }
    }

    private void mergePending() {
        execution.checkCancelled();
        groups.merge(groups, sources, targets, pending);
        pending = 0;
    }

    private void slideTo(int from, int to, int target) {
        if (to - from <= SHORTEST_SLIDE) {
            addRows(from, to, target);
            return;
        } else if (firstSuffix < 0) {
            firstSuffix = moreGroups(2 * size + 1);
        }
        if (from >= pivot) {
            suffixesFrom = from;
            pivot = to;
            afterPivotEnd = to;
            merge(to - 1, firstSuffix + to - 1);
            for (int row = to - 2; row >= from; row--) {
                merge(row, firstSuffix + row);
                merge(firstSuffix + row + 1, firstSuffix + row);
            }
        }
        addRows(afterPivotEnd, to, firstSuffix + size + pivot);
        afterPivotEnd = to;
        merge(firstSuffix + from, target);
        merge(firstSuffix + size + pivot, target);
    }

    private int moreGroups(int count) {
        groupCount += count;
        groups.reserve(groupCount);
        return groupCount - count;
    }

    private void addRows(int from, int to, int target) {
        for (int row = from; row < to; row++) {
            merge(row, target);
        }
    }

    private void addRange(int from, int to, int target) {
        if (to - from <= SHORT_RANGE) {
            addRows(from, to, target);
            return;
        } else if (firstNode < 0) {
            buildTree();
        }
        for (int left = size + from, right = size + to; left < right; left >>= 1, right >>= 1) {
            if ((left & 1) != 0) {
                merge(groupOf(left++), target);
            }
            if ((right & 1) != 0) {
                merge(groupOf(--right), target);
            }
        }
    }

    private void buildTree() {
        firstNode = moreGroups(size);
        for (int node = size - 1; node > 0; node--) {
            merge(groupOf(2 * node), groupOf(node));
            merge(groupOf(2 * node + 1), groupOf(node));
        }
    }

    private int groupOf(int node) {
        return node >= size ? node - size : firstNode + node;
    }

    /** For an aggregate that must see its rows in order. Its result is as long as its frame, so nothing is lost. */
    private static Vector rowByRow(
            AggregateCall call, Batch rows, List<Column> layout, Ranges ranges, Execution execution) {
        VectorBuilder results = VectorBuilder.of(call.output().type().kind(), rows.size());
        int[] bounds = new int[MOST_BOUNDS];
        int[] lastBounds = null;
        Vector result = new ConstantVector(Kind.LONG, null, 1);

        for (int row = 0; row < rows.size(); row++) {
            int count = ranges.of(row, bounds);
            if (!Arrays.equals(bounds, lastBounds)) {
                execution.checkCancelled();
                Aggregator frame = new Aggregator(call, layout, execution);
                for (int i = 0; i < 2 * count; i += 2) {
                    int length = bounds[i + 1] - bounds[i];
                    if (length > 0) {
                        frame.add(
                                new SelectedBatch().of(rows, RowLists.fill(new int[length], bounds[i], length), length),
                                new int[length],
                                1);
                    }
                }
                frame.finish(1);
                result = frame.results(new int[1], 1, new Scratch());
                lastBounds = bounds.clone();
            }
            execution
                    .memory()
                    .charge(result.footprint(), "result of " + call.function().name());
            results.append(result, 0);
        }
        return results.view();
    }
}
