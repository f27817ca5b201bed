package io.colonnade.planner.evaluate;

import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.LongRange;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;

/** NOT, which leaves UNKNOWN as it is. */
final class Negation extends Evaluator {
    private final Evaluator operand;
    private final Scratch scratch = new Scratch();

    Negation(Evaluator operand) {
        this.operand = operand;
    }

    @Override
    int findTrue(Batch batch, int[] rows) {
        LongVector truth = operand.evaluate(batch).asLongs(scratch);
        return LongRange.between(0, 0).select(truth, rows);
    }

    @Override
    Vector compute(Batch batch) {
        LongVector truth = operand.evaluate(batch).asLongs(scratch);
        long[] values = truth.values();
        long[] out = scratch.longs(truth.size());
        for (int row = 0; row < truth.size(); row++) {
            out[row] = values[row] ^ 1;
        }
        return new LongVector(out, truth.size(), truth.validity(), 0, 1);
    }
}
