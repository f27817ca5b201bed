package io.colonnade.planner.evaluate;

import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;

/** CASE or COALESCE. An arm runs only on the rows that reach it, so it raises no error for the others. */
final class Choice extends Evaluator {
    private final boolean isCase;
    private final Evaluator[] operands;
    private final VectorBuilder values;
    private final SelectedBatch selected = new SelectedBatch();
    private final Scratch openScratch = new Scratch();
    private final Scratch hitScratch = new Scratch();
    private final Scratch takenScratch = new Scratch();
    private final Scratch placeScratch = new Scratch();
    private final Scratch result = new Scratch();

    Choice(boolean isCase, Evaluator[] operands, Kind kind) {
        this.isCase = isCase;
        this.operands = operands;
        this.values = VectorBuilder.of(kind, 0);
    }

    @Override
    Vector compute(Batch batch) {
        int size = batch.size();
        int[] open = RowLists.all(size, openScratch);
        int openCount = size;
        int[] hits = hitScratch.ints(size);
        int[] places = placeScratch.ints(size);
        values.clear();
        int last = operands.length - 1;
        for (int next = 0; next < last && openCount > 0; next += isCase ? 2 : 1) {
            Batch remaining = selected.subset(batch, open, openCount);
            int hitCount;
            if (isCase) {
                hitCount = operands[next].select(remaining, hits);
                int[] taken = takenScratch.ints(hitCount);
                for (int i = 0; i < hitCount; i++) {
                    taken[i] = open[hits[i]];
                }
                if (hitCount > 0) {
                    place(operands[next + 1].evaluate(selected.subset(batch, taken, hitCount)), taken, places);
                }
            } else {
                Vector arm = operands[next].evaluate(remaining);
                hitCount = Bits.retain(arm.validity(), RowLists.fill(hits, 0, openCount), openCount);
                if (hitCount == size) {
                    return arm;
                }
                place(arm, open, places);
            }
            openCount = RowLists.drop(open, openCount, hits, hitCount);
        }
        if (openCount > 0) {
            place(operands[last].evaluate(selected.subset(batch, open, openCount)), open, places);
        }
        return values.view().gather(places, size, result);
    }

    /** Keeps an arm's values, and notes for each of its rows where the value went. */
    private void place(Vector arm, int[] rows, int[] places) {
        int start = values.size();
        int stride = arm instanceof ConstantVector ? 0 : 1;
        if (stride == 0) {
            values.append(arm, 0);
        } else {
            values.appendAll(arm);
        }
        for (int i = 0; i < arm.size(); i++) {
            places[rows[i]] = start + stride * i;
        }
    }
}
