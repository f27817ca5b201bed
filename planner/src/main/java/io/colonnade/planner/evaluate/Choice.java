package io.colonnade.planner.evaluate;

import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;

/** CASE or COALESCE. An arm runs only on the rows that reach it, so it raises no error for the others. */
final class Choice extends Evaluator {
    private final boolean isCase;
    private final Evaluator[] operands;
    private final boolean lastIsFree;
    private final ScatteredValues values;
    private final SelectedBatch selected = new SelectedBatch();
    private final Scratch openScratch = new Scratch();
    private final Scratch hitScratch = new Scratch();
    private final Scratch takenScratch = new Scratch();
    private final Scratch armScratch = new Scratch();

    /** @param lastIsFree whether the last operand cannot fail and costs next to nothing */
    Choice(boolean isCase, Evaluator[] operands, Kind kind, boolean lastIsFree) {
        this.lastIsFree = lastIsFree;
        this.isCase = isCase;
        this.operands = operands;
        this.values = new ScatteredValues(kind);
    }

    @Override
    Vector compute(Batch batch) {
        int size = batch.size();
        int last = operands.length - 1;
        // It then goes in first, for all rows, and nobody need work out which rows are left for it.
        values.start(size, lastIsFree ? operands[last].evaluate(batch) : null);
        int[] open = RowLists.all(size, openScratch);
        int openCount = size;
        int[] hits = hitScratch.ints(size);
        int step = isCase ? 2 : 1;
        for (int next = 0; next < last && openCount > 0; next += step) {
            Batch remaining = selected.subset(batch, open, openCount);
            Vector arm = isCase ? null : operands[next].evaluate(remaining);
            int hitCount =
                    arm == null ? operands[next].select(remaining, hits) : Bits.rowsOf(arm.validity(), openCount, hits);
            if (hitCount == size) {
                return arm == null ? operands[next + 1].evaluate(batch) : arm;
            } else if (hitCount > 0) {
                int[] taken = openCount == size ? hits : RowLists.at(open, hits, hitCount, takenScratch);
                values.put(
                        arm == null
                                ? operands[next + 1].evaluate(selected.of(batch, taken, hitCount))
                                : withoutValidity(arm).gather(hits, hitCount, armScratch),
                        taken);
            }
            openCount = lastIsFree && next + step == last ? 0 : RowLists.drop(open, openCount, hits, hitCount);
        }
        if (openCount > 0 && !lastIsFree) {
            values.put(operands[last].evaluate(selected.subset(batch, open, openCount)), open);
        }
        return values.finish();
    }

    /** For gathering rows that are known not to be NULL. */
    private static Vector withoutValidity(Vector arm) {
        return arm instanceof LongVector longs
                ? new LongVector(longs.values(), longs.size(), null, longs.low(), longs.high())
                : arm;
    }
}
