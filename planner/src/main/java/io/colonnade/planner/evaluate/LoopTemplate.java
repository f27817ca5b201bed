package io.colonnade.planner.evaluate;

import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.types.SqlType;
import io.colonnade.resource.Heap;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.LongBuilder;
import io.colonnade.storage.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/** The only source of {@link KernelLoops}. {@link PrivateLoops} copies this class, so it must stand alone. */
final class LoopTemplate implements KernelLoops {
    @Override
    public long unary(Kernel.LongUnary kernel, long[] in, long @Nullable [] validity, int count, long[] out) {
        long bits = 0;
        for (int row = 0; row < count; row++) {
            if (Bits.isValid(validity, row)) {
                out[row] = kernel.apply(in[row]);
                bits |= out[row];
            }
        }
        return bits;
    }

    @Override
    public long binary(
            Kernel.LongBinary kernel, long[] left, long[] right, long @Nullable [] validity, int count, long[] out) {
        long bits = 0;
        for (int row = 0; row < count; row++) {
            if (Bits.isValid(validity, row)) {
                out[row] = kernel.apply(left[row], right[row]);
                bits |= out[row];
            }
        }
        return bits;
    }

    @Override
    public long bytesToLong(
            Kernel.BytesToLong kernel,
            BytesVector entries,
            int[] numbers,
            long @Nullable [] validity,
            int count,
            long[] out) {
        byte[] data = entries.data();
        int[] offsets = entries.offsets();
        long bits = 0;
        for (int row = 0; row < count; row++) {
            if (Bits.isValid(validity, row)) {
                out[row] = kernel.apply(data, offsets[numbers[row]], offsets[numbers[row] + 1]);
                bits |= out[row];
            }
        }
        return bits;
    }

    @Override
    public boolean writing(
            Kernel.Writing kernel, RowArguments arguments, long[] validity, int count, ByteSink out, int[] offsets) {
        boolean anyNull = false;
        for (int row = 0; row < count; row++) {
            if (!Bits.get(validity, row) || kernel.write(arguments.at(row), out) == null) {
                Bits.clear(validity, row);
                anyNull = true;
            }
            Heap.requireWithinLimit(out.size() - offsets[row]);
            offsets[row + 1] = out.size();
        }
        return anyNull;
    }

    @Override
    public void body(
            Kernel.Body kernel,
            RowArguments arguments,
            long @Nullable [] validity,
            int count,
            SqlType type,
            VectorBuilder out) {
        for (int row = 0; row < count; row++) {
            Object value = Bits.isValid(validity, row) ? kernel.call(arguments.at(row)) : null;
            if (value == null) {
                out.appendNull();
                continue;
            }
            // Spelled out so that each copy learns its own types, and a long is never boxed.
            Object physical = type.encode(value);
            if (out instanceof LongBuilder longs && physical instanceof Long number) {
                longs.appendLong(number);
            } else {
                out.append(physical);
            }
        }
    }
}
