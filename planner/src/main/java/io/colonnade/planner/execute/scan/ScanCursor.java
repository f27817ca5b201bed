package io.colonnade.planner.execute.scan;

import io.colonnade.planner.evaluate.RowLists;
import io.colonnade.planner.evaluate.SegmentBatch;
import io.colonnade.planner.execute.flow.Cursor;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.plan.Plan;
import io.colonnade.storage.table.SegmentView;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tests a morsel's rows a window at a time, and gathers the survivors of several windows into each batch. */
final class ScanCursor implements Cursor {
    record Morsel(SegmentView segment, int from, int to) {}

    private final Plan.Scan scan;
    private final List<Morsel> morsels;
    private final Execution execution;
    private final List<ScanStep> steps = new ArrayList<>();
    private final List<ScanStep> active = new ArrayList<>();
    private final SegmentBatch batch;
    private final int[] window;
    private final int[] passed;
    private final int[] survivors;
    private long @Nullable [] visible;
    private int position;
    private int end;
    // Survivors of the last window that did not fit into the last batch.
    private int heldOver;

    ScanCursor(Plan.Scan scan, List<Morsel> morsels, List<ScanCondition> conditions, Execution execution) {
        this.scan = scan;
        this.morsels = morsels;
        this.execution = execution;
        this.batch = new SegmentBatch(scan.ordinals());
        int capacity = morsels.size() == 1 ? Math.min(Batch.CAPACITY, morsels.get(0).to) : Batch.CAPACITY;
        this.window = new int[capacity];
        this.passed = new int[capacity];
        this.survivors = new int[capacity];
        for (ScanCondition condition : conditions) {
            steps.add(new ScanStep(condition, scan.outputs(), execution));
        }
    }

    @Override
    public void seek(int number) {
        Morsel morsel = morsels.get(number);
        batch.moveTo(morsel.segment);
        visible = morsel.segment.visibleRows();
        position = morsel.from;
        end = morsel.to;
        heldOver = 0;
        active.clear();
        for (ScanStep step : steps) {
            if (step.prepareFor(morsel.segment, scan.ordinals())) {
                int place = active.size();
                while (place > 0 && active.get(place - 1).rank() > step.rank()) {
                    place--;
                }
                active.add(place, step);
            }
        }
    }

    @Override
    public @Nullable Batch next() {
        execution.checkCancelled();
        System.arraycopy(window, 0, survivors, 0, heldOver);
        int count = heldOver;
        heldOver = 0;
        while (position < end && count <= survivors.length / 2) {
            int size = Math.min(end - position, Batch.CAPACITY);
            int passing = filterWindow(position, size);
            position += size;
            if (passing == size && count == 0) {
                return batch;
            } else if (count == 0 && passing > survivors.length / 2) {
                return batch.rowsWithin(position - size, size, window, passing);
            } else if (passing == size) {
                RowLists.fill(window, position - size, size);
            }
            if (count + passing > survivors.length) {
                heldOver = passing;
                break;
            }
            System.arraycopy(window, 0, survivors, count, passing);
            count += passing;
        }
        return count == 0 ? null : batch.rows(survivors, count);
    }

    /** How many rows pass. If all do, {@link #batch} is left on their range; otherwise they are in {@link #window}. */
    private int filterWindow(int first, int size) {
        batch.range(first, size);
        int count = size;
        int next = 0;
        // Packed rows are tested fastest all together, and a test that cannot fail may as well see the invisible ones.
        if (!active.isEmpty() && active.get(0).isHarmless()) {
            count = active.get(next++).selectRange(batch, first, window);
            RowLists.shift(window, count < size ? count : 0, first, window);
        }
        if (visible != null) {
            count = Bits.retain(visible, count == size ? RowLists.fill(window, first, size) : window, count);
        }
        if (count < size) {
            batch.rowsWithin(first, size, window, count);
        }
        for (; next < active.size() && count > 0; next++) {
            int passing = active.get(next).select(batch, passed);
            if (passing == count) {
                continue;
            } else if (count == size) {
                RowLists.shift(passed, passing, first, window);
            } else {
                RowLists.keep(window, passed, passing);
            }
            count = passing;
            batch.rowsWithin(first, size, window, count);
        }
        return count;
    }
}
