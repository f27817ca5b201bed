package io.colonnade.planner.evaluate;

import io.colonnade.planner.functions.Kernel;
import io.colonnade.storage.vector.BytesBuilder;
import io.colonnade.storage.vector.BytesVector;
import org.jspecify.annotations.Nullable;

/** The loops around kernels. Rows that are NULL in {@code validity} are skipped. */
interface KernelLoops {
    void unary(Kernel.LongUnary kernel, long[] in, long @Nullable [] validity, int count, long[] out);

    void binary(Kernel.LongBinary kernel, long[] left, long[] right, long @Nullable [] validity, int count, long[] out);

    void bytesToLong(
            Kernel.BytesToLong kernel,
            BytesVector entries,
            int[] numbers,
            long @Nullable [] validity,
            int count,
            long[] out);

    void bytesToBytes(
            Kernel.BytesToBytes kernel,
            BytesVector entries,
            int[] numbers,
            long @Nullable [] validity,
            int count,
            BytesBuilder out);
}
