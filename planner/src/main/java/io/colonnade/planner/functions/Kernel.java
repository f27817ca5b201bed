package io.colonnade.planner.functions;

import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import org.jspecify.annotations.Nullable;

/**
 * A function's body for one row. The evaluator supplies the loop and the NULLs. Several threads may call one kernel.
 * Only a {@link Body} or {@link Writing} of a function that is not strict ever sees a NULL.
 */
public sealed interface Kernel {
    /** On a physical value. */
    non-sealed interface LongUnary extends Kernel {
        long apply(long value);
    }

    /** Never gives a smaller physical value for a greater one, so that its argument's bounds give its result's. */
    interface Rising extends LongUnary {}

    /** On two physical values. */
    non-sealed interface LongBinary extends Kernel {
        long apply(long left, long right);
    }

    /** A quicker way for whole batches, which may decline; {@code general} then runs. */
    record Hastened(Bulk bulk, LongBinary general) implements Kernel {}

    interface Bulk {
        /** Null if some row needs care. The result has {@code validity}, and both scratches may be used. */
        @Nullable
        LongVector applyToAll(
                LongVector left, LongVector right, long @Nullable [] validity, Scratch result, Scratch spare);
    }

    /** Combines, from left to right, those of any number of longs that are not NULL. It gives NULL if all are. */
    record Combining(LongBinary combine) implements Kernel {}

    /** From one string's bytes to a physical value. */
    non-sealed interface BytesToLong extends Kernel {
        long apply(byte[] data, int from, int to);

        /** Does all rows of flat text at once, where that is quicker; otherwise returns false. */
        default boolean applyToAll(BytesVector text, long[] out, Scratch scratch) {
            return false;
        }
    }

    /** From any arguments to a string's bytes. */
    non-sealed interface Writing extends Kernel {
        /** Adds the result to {@code out} and returns that; or adds nothing and returns null, for NULL. */
        @Nullable
        ByteSink write(Arguments arguments, ByteSink out);

        /** Does all rows of a first argument of flat text at once, where that is quicker; otherwise returns null. */
        default @Nullable BytesVector applyToAll(BytesVector text, Scratch scratch) {
            return null;
        }
    }

    /** From any arguments to a Java value. */
    non-sealed interface Body extends Kernel {
        @Nullable
        Object call(Arguments arguments);
    }

    /**
     * {@code fast} runs while no argument is a numeric too wide for a long; if one is, or {@code fast} throws
     * {@link ArithmeticException}, {@code wide} does the batch.
     */
    record Widening(Kernel fast, Body wide) implements Kernel {}

    /**
     * Prepares once what depends on constant arguments, such as a pattern. If every argument but number {@code varying}
     * is a constant and not NULL, {@code prepare} turns them into a kernel of that one argument (or into null, to
     * decline); otherwise {@code general} runs. A prepared kernel serves one thread, so it may keep buffers.
     */
    record Preparing(int varying, Preparer prepare, Kernel general) implements Kernel {}

    interface Preparer {
        /** The varying argument is NULL among the constants. */
        @Nullable
        Kernel prepare(Arguments constants);
    }
}
