package io.colonnade.planner.execute.aggregate;

import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.evaluate.KeyForm;
import io.colonnade.planner.evaluate.RowLists;
import io.colonnade.planner.evaluate.SelectedBatch;
import io.colonnade.planner.execute.flow.Copies;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.RowStore;
import io.colonnade.planner.execute.keys.FirstOccurrences;
import io.colonnade.planner.execute.keys.KeyReader;
import io.colonnade.planner.execute.sort.RowSorter;
import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.SortKey;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Feeds one aggregate call's accumulator the rows that FILTER, NULLs and DISTINCT leave, in the order it asks for. */
final class Aggregator {
    private static final Column GROUP = new Column("group", Types.INTEGER);

    private final AggregateCall call;
    private final Accumulator accumulator;
    private final Execution execution;
    private final int[] argumentColumns;
    private final Vector[] arguments;
    private final @Nullable Evaluator filter;
    private final @Nullable FirstOccurrences distinct;
    private final KeyReader distinctKeys;
    private final KeyReader orderedInput;
    private final List<Column> heldLayout = new ArrayList<>();
    private final List<RowStore.Piece> held = new ArrayList<>();
    private final RowGroups ownGroups = new RowGroups();
    private final SelectedBatch selected = new SelectedBatch();
    private final Scratch rowScratch = new Scratch();
    private final Scratch groupScratch = new Scratch();
    private final Scratch keptScratch = new Scratch();
    // Which groups have had a row; absent while every row has counted, since then all have.
    private byte @Nullable [] filled;
    private int capacity;
    private int groupsSeen;

    Aggregator(AggregateCall call, List<Column> layout, Execution execution) {
        this.call = call;
        this.execution = execution;
        this.accumulator = Accumulator.of(call, execution);
        this.argumentColumns = new int[call.arguments().size()];
        for (int i = 0; i < argumentColumns.length; i++) {
            argumentColumns[i] = layout.indexOf(call.arguments().get(i));
        }
        this.arguments = new Vector[argumentColumns.length];
        this.filter = call.filter() == null ? null : execution.compile(call.filter(), layout);
        List<Expr> distinctBy = KeyReader.plain(call.distinct() ? call.arguments() : List.of());
        this.distinctKeys = new KeyReader(distinctBy, layout, execution);
        this.distinct = call.distinct()
                ? new FirstOccurrences(Plans.concat(distinctBy, List.of(GROUP)), execution.memory())
                : null;
        List<SortKey> order = accumulator instanceof OrderedSets ? List.of() : order();
        List<Expr> toHold = new ArrayList<>(order.isEmpty() ? List.of() : call.arguments());
        for (SortKey key : order) {
            toHold.add(KeyForm.of(key.column()));
        }
        for (Expr expr : toHold) {
            heldLayout.add(new Column("held", expr.type()));
        }
        heldLayout.add(GROUP);
        this.orderedInput = new KeyReader(toHold, layout, execution);
    }

    /** Whether the call's state on several threads can be merged into one. */
    static boolean isMergeable(AggregateCall call) {
        return call.order().isEmpty()
                ? !call.distinct() && call.function().role() != AggregateFunction.Role.ORDERED
                : OrderedSets.accepts(call);
    }

    /** PostgreSQL sorts to find distinct values, and an ordered aggregate shows it. */
    private List<SortKey> order() {
        if (!call.order().isEmpty() || !call.distinct() || call.function().role() != AggregateFunction.Role.ORDERED) {
            return call.order();
        }
        return call.arguments().stream()
                .map(column -> new SortKey(column, false, false))
                .toList();
    }

    void reserve(int groupCount) {
        if (groupCount > capacity) {
            int grown = Math.max(groupCount, 2 * capacity);
            execution
                    .memory()
                    .chargeArrays(
                            grown - capacity,
                            accumulator.bytesPerGroup(),
                            "state of " + call.function().name());
            capacity = grown;
            accumulator.grow(capacity);
            filled = filled == null ? null : Arrays.copyOf(filled, capacity);
        }
    }

    void add(Batch batch, int[] groups, int groupCount) {
        add(batch, ownGroups.of(groups, batch.size(), groupCount));
    }

    void add(Batch batch, RowGroups rowGroups) {
        int groupCount = rowGroups.groupCount;
        reserve(groupCount);
        int[] rows = rowScratch.ints(batch.size());
        int count = rowsThatCount(batch, rowGroups.ids, rows);
        RowGroups kept = rowGroups;
        if (count < batch.size()) {
            trackFilledGroups();
            kept = ownGroups.of(
                    groupCount == 1 ? rowGroups.ids : RowLists.at(rowGroups.ids, rows, count, groupScratch),
                    count,
                    groupCount);
        }
        int[] countedGroups = kept.ids;
        groupsSeen = groupCount;
        if (filled != null) {
            markFilled(filled, countedGroups, groupCount == 1 ? Math.min(1, count) : count);
        }
        Batch counted = selected.subset(batch, rows, count);
        if (count > 0 && heldLayout.size() > 1) {
            hold(counted, countedGroups);
        } else if (count > 0) {
            for (int i = 0; i < arguments.length && !(accumulator instanceof Count); i++) {
                arguments[i] = counted.column(argumentColumns[i]);
            }
            accumulator.add(arguments, kept);
        }
    }

    private static void markFilled(byte[] filled, int[] groups, int count) {
        for (int i = 0; i < count; i++) {
            filled[groups[i]] = 1;
        }
    }

    /** Writes the rows that count, unless all do. */
    private int rowsThatCount(Batch batch, int[] groups, int[] rows) {
        int size = batch.size();
        int count = filter == null ? size : filter.select(batch, rows);
        for (int i = 0; i < argumentColumns.length && accumulator.ignoresNulls(); i++) {
            // Other aggregates will need the values, and may as well share one unpacking.
            long[] validity = accumulator instanceof Count
                    ? batch.validity(argumentColumns[i])
                    : batch.column(argumentColumns[i]).validity();
            if (validity != null && Bits.count(validity, size) < size) {
                count = count == size ? Bits.rowsOf(validity, size, rows) : Bits.retain(validity, rows, count);
            }
        }
        if (distinct == null || count == 0) {
            return count;
        }
        RowLists.fill(rows, 0, count == size ? size : 0);
        Vector[] keys = Arrays.copyOf(distinctKeys.read(selected.subset(batch, rows, count)), arguments.length + 1);
        keys[arguments.length] = asVector(RowLists.at(groups, rows, count, groupScratch), count);
        int[] kept = keptScratch.ints(count);
        count = distinct.select(keys, count, kept);
        RowLists.keep(rows, kept, count);
        return count;
    }

    private Vector asVector(int[] groups, int count) {
        long[] ids = groupScratch.longs(count);
        for (int i = 0; i < count; i++) {
            ids[i] = groups[i];
        }
        return new LongVector(ids, count, null);
    }

    private void hold(Batch counted, int[] groups) {
        Vector[] columns = Arrays.copyOf(orderedInput.read(counted), heldLayout.size());
        columns[columns.length - 1] = asVector(groups, counted.size());
        Vector[] copies = Copies.of(Batch.of(counted.size(), columns), columns.length);
        execution
                .memory()
                .charge(
                        2 * Copies.footprint(copies),
                        "input of " + call.function().name());
        held.add(new RowStore.Piece(counted.size(), copies));
    }

    /** Called once, after the last row. */
    void finish(int groupCount) {
        reserve(groupCount);
        if (groupsSeen < groupCount) {
            trackFilledGroups();
        }
        if (held.isEmpty()) {
            return;
        }
        List<SortKey> keys = new ArrayList<>(List.of(new SortKey(GROUP, false, false)));
        for (SortKey key : order()) {
            keys.add(new SortKey(
                    heldLayout.get(arguments.length + keys.size() - 1), key.descending(), key.nullsFirst()));
        }
        RowStore rows = RowStore.of(held, heldLayout, execution);
        held.clear();
        int[] order = RowSorter.sort(rows, heldLayout, keys, execution);
        int[] ends = new int[groupCount];
        Vector groups = rows.column(heldLayout.size() - 1);
        for (int row = 0; row < order.length; row++) {
            ends[(int) groups.getLong(row)]++;
        }
        for (int group = 0, start = 0; group < groupCount; start = ends[group++]) {
            execution.checkCancelled();
            ends[group] += start;
            ((Reducers) accumulator).addAll(group, rows.columns(), order, start, ends[group]);
        }
    }

    private void trackFilledGroups() {
        if (filled == null && accumulator.isNullWhenEmpty()) {
            filled = new byte[capacity];
            Arrays.fill(filled, 0, groupsSeen, (byte) 1);
        }
    }

    /** As {@link Accumulator#merge}. */
    void merge(Aggregator other, int[] groups, int[] targets, int count) {
        accumulator.merge(other.accumulator, groups, targets, count);
        for (int i = 0; filled != null && i < count; i++) {
            filled[targets[i]] |= other.filled == null ? 1 : other.filled[groups[i]];
        }
    }

    Vector results(int[] groups, int count, Scratch scratch) {
        long[] validity = null;
        if (filled != null) {
            validity = scratch.bits(count);
            Arrays.fill(validity, 0);
            for (int i = 0; i < count; i++) {
                validity[i >>> 6] |= (long) filled[groups[i]] << i;
            }
        }
        return accumulator.results(groups, count, validity, scratch);
    }
}
