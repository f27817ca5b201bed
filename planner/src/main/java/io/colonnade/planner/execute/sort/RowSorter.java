package io.colonnade.planner.execute.sort;

import io.colonnade.planner.evaluate.RowLists;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.RowStore;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.SortKey;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.Kind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stable sort of row numbers: a radix sort on one key, or seven bytes of a text key, then the same within ties. */
public final class RowSorter {
    private static final int INSERTION_ROWS = 24;
    private static final int DIGIT_BITS = 8;
    private static final int CACHED_DIGIT_BITS = 13;
    private static final int PARALLEL_ROWS = 1 << 15;
    private static final int PREFIX_BYTES = 7;

    private final SortColumn[] keys;
    private final Execution execution;
    private final int[] order;
    private final int[] spareOrder;
    private final long[] values;
    private final long[] spareValues;

    /** Rows that tie on all keys before {@code key}, and on the first {@code depth} bytes of that one. */
    private record Tie(int from, int to, int key, int depth) {}

    private RowSorter(SortColumn[] keys, int rowCount, Execution execution) {
        this.keys = keys;
        this.execution = execution;
        this.order = RowLists.fill(new int[rowCount], 0, rowCount);
        int length = keys.length == 0 ? 0 : rowCount;
        this.spareOrder = new int[length];
        this.values = new long[length];
        this.spareValues = new long[length];
    }

    /** The row numbers in order. Each key's column must be in {@code layout}, and of a plain type. */
    public static int[] sort(RowStore rows, List<Column> layout, List<SortKey> keys, Execution execution) {
        SortColumn[] columns = new SortColumn[keys.size()];
        for (int key = 0; key < columns.length; key++) {
            columns[key] =
                    SortColumn.of(rows.column(layout.indexOf(keys.get(key).column())), keys.get(key), execution);
        }
        return sort(PackedKeys.of(columns, rows.rowCount(), execution), rows.rowCount(), execution);
    }

    static int[] sort(SortColumn[] keys, int rowCount, Execution execution) {
        execution.memory().chargeArrays(rowCount, 24, "sort");
        RowSorter sorter = new RowSorter(keys, rowCount, execution);
        sorter.resolve(new Tie(0, rowCount, 0, 0));
        execution.memory().charge(-20L * rowCount, "sort");
        return sorter.order;
    }

    /** Works from a list and not by recursion, since long equal strings tie for many rounds. */
    private void resolve(Tie first) {
        Deque<Tie> ties = new ArrayDeque<>();
        ties.push(first);
        resolveAll(ties);
    }

    private void resolveAll(Deque<Tie> ties) {
        while (!ties.isEmpty()) {
            Tie tie = ties.pop();
            if (tie.key < keys.length) {
                Tie present = tie.depth == 0 ? setNullsAside(tie, ties) : tie;
                for (int from = present.from; from < present.to; from += PARALLEL_ROWS) {
                    if (from > present.from) {
                        execution.checkCancelled();
                    }
                    keys[tie.key].load(order, from, Math.min(present.to, from + PARALLEL_ROWS), tie.depth, values);
                }
                sortLoaded(present.from, present.to, present, ties);
            }
        }
    }

    private Tie setNullsAside(Tie tie, Deque<Tie> ties) {
        SortColumn key = keys[tie.key];
        if (key.values().validity() == null) {
            return tie;
        }
        int front = tie.from;
        int back = tie.from;
        for (int i = tie.from; i < tie.to; i++) {
            Cancellation.pollAt(i);
            if (key.values().isNull(order[i]) == key.nullsFirst()) {
                order[front++] = order[i];
            } else {
                spareOrder[back++] = order[i];
            }
        }
        System.arraycopy(spareOrder, tie.from, order, front, back - tie.from);
        ties.push(key.nullsFirst() ? new Tie(tie.from, front, tie.key + 1, 0) : new Tie(front, tie.to, tie.key + 1, 0));
        return key.nullsFirst() ? new Tie(front, tie.to, tie.key, 0) : new Tie(tie.from, front, tie.key, 0);
    }

    private void sortLoaded(int from, int to, Tie within, Deque<Tie> ties) {
        if (to - from <= INSERTION_ROWS) {
            insertionSort(from, to);
            noteTies(from, to, within, ties);
            return;
        }
        execution.checkCancelled();
        int[] ends = scatterByTopDigit(from, to);
        if (ends == null) {
            noteTies(from, to, within, ties);
        } else if (to - from >= PARALLEL_ROWS) {
            execution.inParallel(ends.length, digit -> {
                Deque<Tie> own = new ArrayDeque<>();
                sortLoaded(digit == 0 ? from : ends[digit - 1], ends[digit], within, own);
                resolveAll(own);
            });
        } else {
            for (int digit = 0, start = from; digit < ends.length; start = ends[digit++]) {
                if (ends[digit] - start > 1) {
                    sortLoaded(start, ends[digit], within, ties);
                }
            }
        }
    }

    /** Returns where each digit's rows end, or null if the values are in order already. */
    private int @Nullable [] scatterByTopDigit(int from, int to) {
        long least = values[from];
        long most = least;
        boolean ordered = true;
        for (int i = from + 1; i < to; i++) {
            ordered &= values[i] >= most;
            least = Math.min(least, values[i]);
            most = Math.max(most, values[i]);
        }
        if (ordered) {
            return null;
        }
        int digitBits = Math.min(
                to - from >= PARALLEL_ROWS ? DIGIT_BITS : CACHED_DIGIT_BITS,
                Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(most - least) - digitBits);
        int[] next = new int[(int) ((most - least) >>> shift) + 1];
        for (int i = from; i < to; i++) {
            next[(int) ((values[i] - least) >>> shift)]++;
        }
        for (int digit = 0, start = from; digit < next.length; digit++) {
            int count = next[digit];
            next[digit] = start;
            start += count;
        }
        for (int start = from; start < to; start += PARALLEL_ROWS) {
            if (start > from) {
                execution.checkCancelled();
            }
            for (int i = start, end = Math.min(to, start + PARALLEL_ROWS); i < end; i++) {
                int place = next[(int) ((values[i] - least) >>> shift)]++;
                spareValues[place] = values[i];
                spareOrder[place] = order[i];
            }
        }
        System.arraycopy(spareValues, from, values, from, to - from);
        System.arraycopy(spareOrder, from, order, from, to - from);
        return next;
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long value = values[i];
            int row = order[i];
            int place = i;
            for (; place > from && values[place - 1] > value; place--) {
                values[place] = values[place - 1];
                order[place] = order[place - 1];
            }
            values[place] = value;
            order[place] = row;
        }
    }

    private void noteTies(int from, int to, Tie within, Deque<Tie> ties) {
        if (within.key + 1 == keys.length && keys[within.key].values().kind() != Kind.BYTES) {
            return;
        }
        for (int start = from, end = from; start < to; start = end) {
            while (end < to && values[end] == values[start]) {
                end++;
            }
            if (end - start > 1 && keys[within.key].continuesAfter(values[start])) {
                ties.push(new Tie(start, end, within.key, within.depth + PREFIX_BYTES));
            } else if (end - start > 1 && within.key + 1 < keys.length) {
                ties.push(new Tie(start, end, within.key + 1, 0));
            }
        }
    }
}
