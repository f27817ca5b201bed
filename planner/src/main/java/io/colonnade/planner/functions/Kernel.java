package io.colonnade.planner.functions;

import io.colonnade.storage.vector.BytesBuilder;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Scratch;
import org.jspecify.annotations.Nullable;

/**
 * A function's body for one row. The evaluator supplies the loop and the NULLs. Several threads may call one kernel.
 * All shapes but {@link Boxed} work on physical values and never see a NULL.
 */
public sealed interface Kernel {
    non-sealed interface LongUnary extends Kernel {
        long apply(long value);
    }

    non-sealed interface LongBinary extends Kernel {
        long apply(long left, long right);
    }

    /** A quicker way for whole batches, which may decline; {@code general} then runs. */
    record Hastened(Bulk bulk, LongBinary general) implements Kernel {}

    interface Bulk {
        /** Returns false, with {@code out} undefined, if some row needs care. It sees the longs under NULLs too. */
        boolean applyToAll(long[] left, long[] right, int count, long[] out);
    }

    /** Combines, from left to right, those of any number of longs that are not NULL. It gives NULL if all are. */
    record Combining(LongBinary combine) implements Kernel {}

    non-sealed interface BytesToLong extends Kernel {
        long apply(byte[] data, int from, int to);

        /** Does all rows of flat text at once, where that is quicker; otherwise returns false. */
        default boolean applyToAll(BytesVector text, long[] out, Scratch scratch) {
            return false;
        }
    }

    non-sealed interface BytesToBytes extends Kernel {
        /** Appends exactly one row to {@code out}. */
        void apply(byte[] data, int from, int to, BytesBuilder out);

        /** Does all rows of flat text at once, where that is quicker; otherwise returns null. */
        default @Nullable BytesVector applyToAll(BytesVector text, Scratch scratch) {
            return null;
        }
    }

    non-sealed interface BytesBinary extends Kernel {
        /** Appends exactly one row to {@code out}, for one entry of each side. */
        void apply(BytesVector lefts, int left, BytesVector rights, int right, BytesBuilder out);
    }

    /** Works on Java values. The array is reused between calls, and holds NULLs only if the function is not strict. */
    non-sealed interface Boxed extends Kernel {
        @Nullable
        Object apply(Environment environment, @Nullable Object[] arguments);
    }

    /**
     * For numerics: {@code fast} runs while every argument is a long; if one is wide, or {@code fast} throws
     * {@link ArithmeticException}, {@code wide} does the batch.
     */
    record Widening(Kernel fast, Boxed wide) implements Kernel {}

    /**
     * Prepares once what depends on constant arguments, such as a pattern. If every argument but number {@code varying}
     * is a constant and not NULL, {@code prepare} turns their Java values into a kernel of that one argument (or into
     * null, to decline); otherwise {@code general} runs.
     */
    record Preparing(int varying, Preparer prepare, Kernel general) implements Kernel {}

    interface Preparer {
        @Nullable
        Kernel prepare(Environment environment, @Nullable Object[] constants);
    }
}
