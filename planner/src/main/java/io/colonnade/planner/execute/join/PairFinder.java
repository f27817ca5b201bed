package io.colonnade.planner.execute.join;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.evaluate.RowLists;
import io.colonnade.planner.evaluate.SelectedBatch;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.SideBySide;
import io.colonnade.planner.execute.keys.KeyReader;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plans;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Scratch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's probe of a join table: the pairs of rows that match, a bounded batch at a time. */
final class PairFinder {
    static final int EXHAUSTED = -1;
    private static final int CACHED_ROWS = 1 << 17;

    private final JoinTable table;
    private final Execution execution;
    private final KeyReader keyReader;
    private final KeyIndex.Lookup lookup;
    private final @Nullable Evaluator residual;
    private final JoinTable.@Nullable Groups groups;
    private final Batch buildRowsInAll;
    private final SelectedBatch probePart = new SelectedBatch();
    private final SelectedBatch buildPart = new SelectedBatch();
    private final SideBySide pairs;
    private final Scratch candidateScratch = new Scratch();
    private final Scratch idScratch = new Scratch();
    private final Scratch endScratch = new Scratch();
    private final Scratch probeScratch = new Scratch();
    private final Scratch buildScratch = new Scratch();
    private final Scratch passedScratch = new Scratch();

    private Batch probe = Batch.of(0);
    private int[] candidates = {};
    // Each candidate's key id; once pairing with repeated keys has begun, the next of its build rows, before its end.
    private int[] ids = {};
    private int[] ends = {};
    private int @Nullable [] rowsInGroups;
    private int candidateCount;
    private int nextCandidate;
    // The most partners that a candidate gets in one sweep over the candidates.
    private int quota = Integer.MAX_VALUE;

    /** The last pairs found, as rows of the probe batch and of the build side. */
    int[] probeRows = {};

    int[] buildRows = {};

    /** @param forPairs false if only {@link #flagProbeRows} and {@link #flagKeys} will be used */
    PairFinder(JoinTable table, boolean forPairs, Execution execution) {
        this.groups = forPairs || !table.keys.residual().isEmpty() ? table.groups() : null;
        List<Column> probeLayout = table.probeLayout;
        this.table = table;
        this.execution = execution;
        this.keyReader = new KeyReader(
                table.ranges == null ? table.keys.probe() : table.ranges.probeValues(), probeLayout, execution);
        this.lookup = table.index.lookup();
        this.residual = table.keys.residual().isEmpty()
                ? null
                : execution.compile(Exprs.and(table.keys.residual()), Plans.concat(probeLayout, table.build.layout()));
        this.buildRowsInAll = table.build.rows();
        this.pairs = new SideBySide(probeLayout.size());
    }

    void start(Batch batch) {
        probe = batch;
        candidates = candidateScratch.ints(batch.size());
        ids = idScratch.ints(batch.size());
        nextCandidate = 0;
        rowsInGroups = null;
        if (table.ranges == null) {
            candidateCount = table.isEmpty() ? 0 : lookup.find(keyReader.read(batch), batch.size(), candidates, ids);
        } else {
            candidateCount = batch.size();
            RowLists.fill(candidates, 0, candidateCount);
            ends = endScratch.ints(candidateCount);
            table.ranges.narrow(keyReader.read(batch), candidateCount, ids, ends);
            rowsInGroups = table.ranges.rows();
        }
    }

    /** Finds more pairs and returns how many, perhaps none, or {@link #EXHAUSTED}. */
    int next() {
        if (nextCandidate == candidateCount) {
            return EXHAUSTED;
        }
        int count = table.hasUniqueKeys()
                ? pairUnique(groups().rows())
                : pairRepeated(rowsInGroups == null ? findGroups() : rowsInGroups);
        if (residual == null || count == 0) {
            return count;
        }
        int[] passed = passedScratch.ints(count);
        count = residual.select(pairs(count), passed);
        RowLists.keep(probeRows, passed, count);
        RowLists.keep(buildRows, passed, count);
        return count;
    }

    /** The last pairs found, as the probe side's columns and then the build side's. */
    Batch pairs(int count) {
        Batch probeColumns = table.hasUniqueKeys()
                ? probePart.subset(probe, probeRows, count)
                : probePart.of(probe, probeRows, count);
        return pairs.of(probeColumns, buildPart.of(buildRowsInAll, buildRows, count));
    }

    /** Sets the flag of each row of the batch that has a match. */
    void flagProbeRows(Batch batch, byte[] flags) {
        start(batch);
        if (residual == null) {
            flag(candidates, candidateCount, flags);
            return;
        }
        // One match settles a row, so each first tries one partner, and only those still open go on to ever more.
        for (quota = 1; candidateCount > 0; quota = Math.min(4 * quota, Batch.CAPACITY)) {
            for (int count = next(); count != EXHAUSTED; count = next()) {
                flag(probeRows, count, flags);
            }
            keepOpenCandidates(flags);
        }
        quota = Integer.MAX_VALUE;
    }

    private void keepOpenCandidates(byte[] flags) {
        int open = 0;
        for (int i = 0; rowsInGroups != null && i < candidateCount; i++) {
            if (flags[candidates[i]] == 0 && ids[i] < ends[i]) {
                candidates[open] = candidates[i];
                ids[open] = ids[i];
                ends[open++] = ends[i];
            }
        }
        candidateCount = open;
        nextCandidate = 0;
    }

    /** Sets the flag of each key id that the batch holds. Of use only without a residual. */
    void flagKeys(Batch batch, byte[] flags) {
        start(batch);
        flag(ids, candidateCount, flags);
    }

    static void flag(int[] rows, int count, byte[] flags) {
        for (int i = 0; i < count; i++) {
            flags[rows[i]] = 1;
        }
    }

    private JoinTable.Groups groups() {
        return requireNonNull(groups);
    }

    private int[] findGroups() {
        int[] starts = requireNonNull(groups().starts());
        ends = endScratch.ints(candidateCount);
        for (int i = 0; i < candidateCount; i++) {
            ends[i] = starts[ids[i] + 1];
            ids[i] = starts[ids[i]];
        }
        rowsInGroups = groups().rows();
        if (rowsInGroups.length > CACHED_ROWS) {
            preload(rowsInGroups);
        }
        return rowsInGroups;
    }

    /** Loads with no branch between them overlap their cache misses; pairing then finds its rows at hand. */
    private void preload(int[] rows) {
        int[] spare = passedScratch.ints(candidateCount);
        for (int i = 0; i < candidateCount; i++) {
            spare[i] = rows[Math.min(ids[i], rows.length - 1)];
        }
    }

    private int pairUnique(int[] rowOfId) {
        probeRows = candidates;
        buildRows = ids;
        if (!groups().idIsRow()) {
            RowLists.at(rowOfId, ids, candidateCount, ids);
        }
        nextCandidate = candidateCount;
        return candidateCount;
    }

    private int pairRepeated(int[] rows) {
        execution.checkCancelled();
        int capacity = (int) Math.min(Batch.CAPACITY, (long) candidateCount * rows.length);
        int[] probeOut = probeScratch.ints(capacity);
        int[] buildOut = buildScratch.ints(capacity);
        int count = 0;
        int candidate = nextCandidate;
        for (; candidate < candidateCount; candidate++) {
            int probeRow = candidates[candidate];
            int from = ids[candidate];
            int left = Math.min(quota, ends[candidate] - from);
            int taken = Math.min(left, capacity - count);
            for (int i = 0; i < taken; i++) {
                probeOut[count + i] = probeRow;
                buildOut[count + i] = rows[from + i];
            }
            count += taken;
            ids[candidate] = from + taken;
            if (taken < left) {
                break;
            }
        }
        nextCandidate = candidate;

        probeRows = probeOut;
        buildRows = buildOut;
        return count;
    }
}
