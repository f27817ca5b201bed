package io.colonnade.storage.encoding;

import io.colonnade.storage.vector.ClassCopies;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Gives each bit width its own copy of the loops, once it has been read often enough to repay compiling them anew. */
final class WidthLoops {
    private static final long ROWS_BEFORE_COPY = 100_000_000;
    private static final CodeLoops SHARED = new CodeScanner();
    // Threads race on both arrays, which at worst loses a count or makes a copy twice.
    private static final long[] ROWS_READ = new long[CodeLoops.WIDEST + 1];
    private static final @Nullable CodeLoops[] COPIES = new CodeLoops[CodeLoops.WIDEST + 1];

    private WidthLoops() {}

    static CodeLoops of(int width, int rows) {
        CodeLoops copy = COPIES[width];
        if (copy != null) {
            return copy;
        }
        ROWS_READ[width] += rows;
        if (ROWS_READ[width] > ROWS_BEFORE_COPY) {
            COPIES[width] = copyFor(width);
        }
        return SHARED;
    }

    static CodeLoops copyFor(int width) {
        return ClassCopies.of(MethodHandles.lookup(), CodeScanner.class, CodeLoops.class, width);
    }
}
