package io.colonnade.planner.execute.aggregate;

import io.colonnade.planner.evaluate.RowLists;
import io.colonnade.planner.execute.flow.Concatenation;
import io.colonnade.planner.execute.flow.Copies;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.RowScan;
import io.colonnade.planner.execute.flow.RowStore;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.execute.keys.FirstOccurrences;
import io.colonnade.planner.execute.keys.KeyReader;
import io.colonnade.planner.execute.keys.KeyTable;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.resource.Cancellation;
import io.colonnade.resource.MemoryAccount;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The groups of some rows, which one thread adds. As a batch, a row for each group: the keys, then the calls. */
final class Groups extends Batch implements Execution.Sink {
    private final Grouping grouping;
    private final List<Column> layout;
    private final MemoryAccount memory;
    private final KeyTable table;
    private final KeyReader keyReader;
    private final Aggregator[] aggregators;
    private final Map<Column, List<Vector>> carriedPieces = new HashMap<>();
    private final Map<Column, Batch> carried = new HashMap<>();
    private final RowGroups rowGroups = new RowGroups();
    private final Scratch idScratch = new Scratch();
    private final Scratch newScratch = new Scratch();
    private final Scratch carryScratch = new Scratch();
    private byte @Nullable [] mergedAway;
    private long enough = Long.MAX_VALUE;

    Groups(Grouping grouping, List<Column> layout, long expectedGroups, Execution execution) {
        this.grouping = grouping;
        this.layout = layout;
        this.memory = execution.memory();
        List<Expr> plainKeys = KeyReader.plain(grouping.identifying());
        this.table = new KeyTable(plainKeys, expectedGroups, memory);
        this.keyReader = new KeyReader(plainKeys, layout, execution);
        this.aggregators = new Aggregator[grouping.calls().size()];
        for (int i = 0; i < aggregators.length; i++) {
            aggregators[i] = new Aggregator(grouping.calls().get(i), layout, execution);
        }
        for (Column key : grouping.keys()) {
            if (grouping.isCarried(key)) {
                carriedPieces.put(key, new ArrayList<>());
            }
        }
    }

    @Override
    public void accept(int morsel, Batch batch) {
        int size = batch.size();
        // Without keys the ids stay as they were allocated: all zero.
        int[] ids = idScratch.ints(size);
        if (!grouping.keys().isEmpty()) {
            int known = table.size();
            table.add(keyReader.read(batch), size, ids);
            if (table.size() > known && !carriedPieces.isEmpty()) {
                int[] firstRows = newScratch.ints(size);
                carry(batch, firstRows, FirstOccurrences.among(ids, size, known, firstRows));
            }
        }
        rowGroups.of(ids, size, size());
        for (Aggregator aggregator : aggregators) {
            aggregator.add(batch, rowGroups);
        }
    }

    void stopAt(long groups) {
        enough = groups;
    }

    @Override
    public boolean isSatisfied() {
        return table.size() >= enough;
    }

    private void carry(Batch batch, int[] rows, int count) {
        for (Map.Entry<Column, List<Vector>> key : carriedPieces.entrySet()) {
            Vector values = batch.gather(layout.indexOf(key.getKey()), rows, count, carryScratch)
                    .copy();
            memory.charge(2 * values.footprint(), "keys of a grouping");
            key.getValue().add(values);
        }
    }

    /** After the last row: the groups of some tables, each group once. */
    static Source combine(List<Groups> tables, Execution execution) {
        List<Source> results = new ArrayList<>();
        for (Groups table : tables) {
            table.finish();
            if (!results.isEmpty()) {
                table.mergeInto(tables.subList(0, results.size()), execution);
            }
            results.add(table.remainingGroups(execution));
        }
        return results.size() == 1 ? results.get(0) : new Concatenation(results, false);
    }

    void finish() {
        for (Aggregator aggregator : aggregators) {
            aggregator.finish(size());
        }
        for (Map.Entry<Column, List<Vector>> key : carriedPieces.entrySet()) {
            Vector all = Copies.concatenate(key.getKey().type().kind(), key.getValue());
            carried.put(key.getKey(), new RowStore(new Vector[] {all}, size()).asBatch());
        }
        carriedPieces.clear();
    }

    /** Hands each group that one of {@code earlier} has too over to the first that has it. */
    private void mergeInto(List<Groups> earlier, Execution execution) {
        byte[] away = new byte[size()];
        mergedAway = away;
        // One stretch for each thread, since a look-up learns the other table's symbols as it goes.
        int parts = Math.min(execution.threads(), (size() + RowScan.MORSEL_ROWS - 1) / RowScan.MORSEL_ROWS);
        execution.inParallel(parts, part -> {
            for (Groups target : earlier) {
                mergeInto(
                        target,
                        RowScan.flagged(away, 0),
                        (int) ((long) size() * part / parts),
                        (int) (size() * (part + 1L) / parts),
                        away);
            }
        });
    }

    /** Hands those of some groups that an earlier table has too over to it. */
    void handOver(int[] groups, Groups earlier) {
        byte[] away = mergedAway == null ? new byte[size()] : mergedAway;
        mergedAway = away;
        int[] left = Arrays.stream(groups).filter(group -> away[group] == 0).toArray();
        mergeInto(earlier, RowScan.inOrder(left), 0, left.length, away);
    }

    private void mergeInto(Groups target, RowScan.Picker groups, int from, int to, byte[] away) {
        KeyTable.Finder finder = target.table.finder();
        int[] ids = new int[Math.min(to - from, Batch.CAPACITY)];
        int[] targets = new int[ids.length];
        Vector[] keys = new Vector[grouping.identifying().size()];
        Scratch[] scratches = new Scratch[keys.length];
        Arrays.setAll(scratches, key -> new Scratch());
        for (int start = from; start < to; start += ids.length) {
            Cancellation.checkCurrent();
            int count = groups.pick(start, Math.min(ids.length, to - start), ids);
            for (int key = 0; key < keys.length; key++) {
                keys[key] = table.keys(key, ids, count, scratches[key]);
            }
            if (keys.length > 0) {
                finder.find(keys, count, targets);
            }
            int shared = 0;
            for (int i = 0; i < count; i++) {
                if (targets[i] >= 0) {
                    away[ids[i]] = 1;
                    ids[shared] = ids[i];
                    targets[shared++] = targets[i];
                }
            }
            for (int i = 0; i < aggregators.length; i++) {
                target.aggregators[i].merge(aggregators[i], ids, targets, shared);
            }
        }
    }

    Source remainingGroups(Execution execution) {
        return new RowScan(this, size(), execution, mergedAway == null ? RowScan.ALL : RowScan.flagged(mergedAway, 0));
    }

    String describeTable() {
        return table.describe();
    }

    @Override
    public int size() {
        return grouping.keys().isEmpty() ? 1 : table.size();
    }

    @Override
    public Vector column(int index) {
        return gather(index, RowLists.all(size(), new Scratch()), size(), new Scratch());
    }

    @Override
    public Vector gather(int index, int[] ids, int count, Scratch scratch) {
        if (index >= grouping.keys().size()) {
            return aggregators[index - grouping.keys().size()].results(ids, count, scratch);
        }
        Column key = grouping.keys().get(index);
        Batch values = carried.get(key);
        return values != null
                ? values.gather(0, ids, count, scratch)
                : table.keys(grouping.identifying().indexOf(key), ids, count, scratch);
    }
}
