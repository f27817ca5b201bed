package io.colonnade.planner.evaluate;

import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;

/** IS NULL or IS NOT NULL, which is never UNKNOWN. */
final class NullTest extends Evaluator {
    private final Evaluator operand;
    private final boolean negated;
    private final Scratch scratch = new Scratch();

    NullTest(Evaluator operand, boolean negated) {
        this.operand = operand;
        this.negated = negated;
    }

    @Override
    int findTrue(Batch batch, int[] rows) {
        int size = batch.size();
        long[] validity = operand.validity(batch);
        if (negated) {
            return Bits.rowsOf(validity, size, rows);
        } else if (validity == null) {
            return 0;
        }
        long[] nulls = scratch.bits(size);
        for (int word = 0; word < Bits.words(size); word++) {
            nulls[word] = ~validity[word];
        }
        return Bits.rowsOf(nulls, size, rows);
    }

    @Override
    Vector compute(Batch batch) {
        int size = batch.size();
        long[] validity = operand.validity(batch);
        int whenValid = negated ? 1 : 0;
        if (validity == null) {
            return new ConstantVector(Kind.LONG, (long) whenValid, size);
        }
        long[] out = scratch.longs(size);
        for (int row = 0; row < size; row++) {
            out[row] = Bits.bit(validity, row) ^ whenValid ^ 1;
        }
        return new LongVector(out, size, null, 0, 1);
    }
}
