package io.colonnade.planner.evaluate;

import io.colonnade.planner.functions.number.Estimates;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongRange;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;

/** Takes what a {@link QuotientEstimate} decides, and works out only the other rows exactly. */
final class EstimatedFirst extends Evaluator {
    private static final LongRange UNDECIDED = LongRange.between(Estimates.UNDECIDED, Estimates.UNDECIDED);

    private final Evaluator decision;
    private final Evaluator exact;
    private final SelectedBatch selected = new SelectedBatch();
    private final ScatteredValues values = new ScatteredValues(Kind.LONG);
    private final Scratch scratch = new Scratch();

    EstimatedFirst(Evaluator decision, Evaluator exact) {
        this.decision = decision;
        this.exact = exact;
    }

    @Override
    Vector compute(Batch batch) {
        LongVector decided = decision.evaluate(batch).asLongs(scratch);
        int[] rows = scratch.ints(batch.size());
        int count = Bits.retain(decided.validity(), rows, UNDECIDED.select(decided.values(), batch.size(), rows));
        if (count == 0) {
            return decided;
        }
        values.start(batch.size(), decided);
        values.put(exact.evaluate(selected.subset(batch, rows, count)), rows);
        return values.finish();
    }
}
