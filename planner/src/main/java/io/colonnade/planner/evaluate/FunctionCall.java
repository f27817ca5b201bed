package io.colonnade.planner.evaluate;

import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;

/** Evaluates a function's arguments and runs its kernel on them. */
final class FunctionCall extends Evaluator {
    private final Evaluator[] operands;
    private final Vector[] arguments;
    private final KernelRunner runner;
    private final Scratch scratch = new Scratch();

    FunctionCall(KernelRunner runner, Evaluator[] operands) {
        this.operands = operands;
        this.arguments = new Vector[operands.length];
        this.runner = runner;
    }

    @Override
    Vector compute(Batch batch) {
        int size = batch.size();
        long[] present = null;
        for (int i = 0; i < operands.length; i++) {
            arguments[i] = operands[i].evaluate(batch);
            present = Bits.both(present, arguments[i].validity(), size, scratch);
        }
        return runner.run(arguments, size, present);
    }
}
