package io.colonnade.planner.evaluate;

import io.colonnade.planner.functions.Kernel;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesBuilder;
import io.colonnade.storage.vector.BytesVector;
import org.jspecify.annotations.Nullable;

/** The only source of {@link KernelLoops}. {@link PrivateLoops} copies this class, so it must stand alone. */
final class LoopTemplate implements KernelLoops {
    @Override
    public void unary(Kernel.LongUnary kernel, long[] in, long @Nullable [] validity, int count, long[] out) {
        for (int row = 0; row < count; row++) {
            if (Bits.isValid(validity, row)) {
                out[row] = kernel.apply(in[row]);
            }
        }
    }

    @Override
    public void binary(
            Kernel.LongBinary kernel, long[] left, long[] right, long @Nullable [] validity, int count, long[] out) {
        for (int row = 0; row < count; row++) {
            if (Bits.isValid(validity, row)) {
                out[row] = kernel.apply(left[row], right[row]);
            }
        }
    }

    @Override
    public void bytesToLong(
            Kernel.BytesToLong kernel,
            BytesVector entries,
            int[] numbers,
            long @Nullable [] validity,
            int count,
            long[] out) {
        byte[] data = entries.data();
        int[] offsets = entries.offsets();
        for (int row = 0; row < count; row++) {
            if (Bits.isValid(validity, row)) {
                out[row] = kernel.apply(data, offsets[numbers[row]], offsets[numbers[row] + 1]);
            }
        }
    }

    @Override
    public void bytesToBytes(
            Kernel.BytesToBytes kernel,
            BytesVector entries,
            int[] numbers,
            long @Nullable [] validity,
            int count,
            BytesBuilder out) {
        byte[] data = entries.data();
        int[] offsets = entries.offsets();
        for (int row = 0; row < count; row++) {
            if (Bits.isValid(validity, row)) {
                kernel.apply(data, offsets[numbers[row]], offsets[numbers[row] + 1], out);
            } else {
                out.appendNull();
            }
        }
    }
}
