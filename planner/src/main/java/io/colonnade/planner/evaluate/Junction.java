package io.colonnade.planner.evaluate;

import io.colonnade.error.SqlError;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.Arrays;
import java.util.Collections;

/** AND or OR. Each operand runs only on the rows that those before it have left undecided. */
final class Junction extends Evaluator {
    private final boolean isOr;
    private final boolean harmless;
    private final Evaluator[] operands;
    private final SelectedBatch undecidedRows = new SelectedBatch();
    private final Scratch result = new Scratch();
    private final Scratch operandScratch = new Scratch();
    private int current;

    /** @param harmless whether an operand may as well run on rows that are decided, which spares picking out the others */
    Junction(boolean isOr, Evaluator[] operands, boolean harmless) {
        this.harmless = harmless;
        this.isOr = isOr;
        this.operands = operands;
    }

    @Override
    Vector compute(Batch batch) {
        int size = batch.size();
        long decisive = isOr ? 1 : 0;
        long[] out = result.longs(size);
        Arrays.fill(out, 0, size, decisive ^ 1);
        long[] known = null;
        int[] open = RowLists.all(size, result);
        int openCount = size;
        for (int next = 0; next < operands.length && openCount > 0; next++) {
            LongVector truth = operands[next]
                    .evaluate(undecidedRows.subset(batch, open, openCount))
                    .asLongs(operandScratch);
            long[] present = truth.validity();
            if (present != null && known == null) {
                known = result.bits(size);
                Arrays.fill(known, -1L);
            }
            for (int i = 0; known != null && present != null && i < openCount; i++) {
                known[open[i] >>> 6] &= ~((Bits.bit(present, i) ^ 1L) << open[i]);
            }
            openCount = decide(truth, open, out);
        }
        // A decisive operand settles a row although an earlier one was UNKNOWN.
        for (int row = 0; known != null && row < size; row++) {
            known[row >>> 6] |= (out[row] ^ decisive ^ 1) << row;
        }
        return new LongVector(out, size, known, 0, 1);
    }

    /** Flips the result of each open row that an operand decides, keeps the others, and returns how many those are. */
    private int decide(LongVector truth, int[] open, long[] out) {
        long[] values = truth.values();
        long[] present = truth.validity();
        long undecided = isOr ? 0 : 1;
        int stillOpen = 0;
        for (int i = 0; i < truth.size(); i++) {
            int row = open[i];
            int decided = (int) (values[i] ^ undecided) & (present == null ? 1 : Bits.bit(present, i));
            out[row] ^= decided;
            open[stillOpen] = row;
            stillOpen += decided ^ 1;
        }
        return stillOpen;
    }

    @Override
    int findTrue(Batch batch, int[] rows) {
        return isOr ? selectAny(batch, rows) : selectAll(batch, rows);
    }

    private int selectAll(Batch batch, int[] rows) {
        for (int attempt = 1; ; attempt++) {
            try {
                return selectInOrder(batch, rows);
            } catch (SqlError e) {
                if (attempt == operands.length || !e.isAboutData()) {
                    throw e;
                }
                // A term after the one that failed may drop the row, and PostgreSQL may well have tested it first.
                Collections.rotate(Arrays.asList(operands).subList(current, operands.length), -1);
            }
        }
    }

    private int selectInOrder(Batch batch, int[] rows) {
        current = 0;
        int count = operands[0].select(batch, rows);
        int[] passed = operandScratch.ints(count);
        for (int next = 1; next < operands.length && count > 0; next++) {
            current = next;
            count = operands[next].select(undecidedRows.subset(batch, rows, count), passed);
            RowLists.keep(rows, passed, count);
        }
        return count;
    }

    private int selectAny(Batch batch, int[] rows) {
        int size = batch.size();
        byte[] passed = result.bytes(size);
        Arrays.fill(passed, 0, size, (byte) 0);
        int[] open = result.ints(size);
        int mostPassed = 0;
        for (Evaluator operand : operands) {
            int openCount = mostPassed == 0 || (harmless && mostPassed < size / 2)
                    ? size
                    : RowLists.flagged(passed, 0, 0, size, open);
            int count = openCount == 0 ? 0 : operand.select(undecidedRows.subset(batch, open, openCount), rows);
            if (openCount < size) {
                RowLists.at(open, rows, count, rows);
            }
            for (int i = 0; i < count; i++) {
                passed[rows[i]] = 1;
            }
            mostPassed += count;
        }
        return mostPassed == 0 ? 0 : RowLists.flagged(passed, 1, 0, size, rows);
    }
}
