package io.colonnade.planner.evaluate;

import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;

/** IS NULL, which is never UNKNOWN. */
final class NullTest extends Evaluator {
    private final Evaluator operand;
    private final Scratch scratch = new Scratch();

    NullTest(Evaluator operand) {
        this.operand = operand;
    }

    @Override
    Vector compute(Batch batch) {
        int size = batch.size();
        long[] validity = operand.evaluate(batch).validity();
        if (validity == null) {
            return new ConstantVector(Kind.LONG, 0L, size);
        }
        long[] out = scratch.longs(size);
        for (int row = 0; row < size; row++) {
            out[row] = Bits.bit(validity, row) ^ 1;
        }
        return new LongVector(out, size, null, 0, 1);
    }
}
