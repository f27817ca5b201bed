package io.colonnade.planner.evaluate;

import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The loops around kernels. Rows that are NULL in {@code validity} are skipped. A loop that fills longs returns the OR
 * of them all, which bounds them if it is not negative.
 */
interface KernelLoops {
    long unary(Kernel.LongUnary kernel, long[] in, long @Nullable [] validity, int count, long[] out);

    long binary(Kernel.LongBinary kernel, long[] left, long[] right, long @Nullable [] validity, int count, long[] out);

    long bytesToLong(
            Kernel.BytesToLong kernel,
            BytesVector entries,
            int[] numbers,
            long @Nullable [] validity,
            int count,
            long[] out);

    /** Notes where each row ends, clears the bits of those that turn out NULL, and returns whether any row is NULL. */
    boolean writing(
            Kernel.Writing kernel, RowArguments arguments, long[] validity, int count, ByteSink out, int[] offsets);

    void body(
            Kernel.Body kernel,
            RowArguments arguments,
            long @Nullable [] validity,
            int count,
            SqlType type,
            VectorBuilder out);
}
