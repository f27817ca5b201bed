package io.colonnade.planner.evaluate;

import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Kernel.Combining}. */
final class CombiningRunner extends KernelRunner {
    private final Kernel.LongBinary combine;
    private final FlatLongs flat = new FlatLongs();
    private final Scratch shared = new Scratch();

    CombiningRunner(Kernel.LongBinary combine, ScalarFunction function) {
        super(function);
        this.combine = combine;
    }

    @Override
    Vector apply(Vector[] arguments, int size, long @Nullable [] present) {
        long[] out = result.longs(size);
        long[] filled = result.bits(size);
        System.arraycopy(flat.of(arguments[0]).values(), 0, out, 0, size);
        long[] first = arguments[0].validity();
        for (int word = 0; word < Bits.words(size); word++) {
            filled[word] = (first == null ? -1 : first[word]) & Bits.firstBits(size - (word << 6));
        }
        for (int i = 1; i < arguments.length; i++) {
            Vector argument = arguments[i];
            long[] values = flat.of(argument).values();
            long[] validity = argument.validity();
            loopsFor(combine)
                    .binary(
                            combine,
                            out,
                            values,
                            present == null ? null : Bits.both(filled, validity, size, shared),
                            size,
                            out);
            for (int word = 0; word < Bits.words(size); word++) {
                long fresh =
                        (validity == null ? -1 : validity[word]) & ~filled[word] & Bits.firstBits(size - (word << 6));
                filled[word] |= fresh;
                for (; fresh != 0; fresh &= fresh - 1) {
                    int row = (word << 6) + Long.numberOfTrailingZeros(fresh);
                    out[row] = values[row];
                }
            }
        }
        return longs(out, size, present == null ? null : filled, -1);
    }
}
