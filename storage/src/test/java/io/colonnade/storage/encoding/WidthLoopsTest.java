package io.colonnade.storage.encoding;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WidthLoopsTest {
    private static final int ROWS = 64;

    @Test
    void aCopyForEachWidthAgreesWithTheSharedLoops() {
        Random random = new Random(5);
        for (int width = 1; width <= CodeLoops.WIDEST; width++) {
            byte[] data = new byte[(ROWS / 8 + 2) * width + 2 * Long.BYTES];
            random.nextBytes(data);
            long[] bitmap = random.longs(4).toArray();
            assertEquals(
                    results(new CodeScanner(), data, width, bitmap),
                    results(WidthLoops.copyFor(width), data, width, bitmap),
                    "width " + width);
        }
    }

    private static List<String> results(CodeLoops loops, byte[] data, int width, long[] bitmap) {
        long[] longs = new long[ROWS];
        int[] ints = new int[ROWS];
        byte[][] flags = new byte[4][ROWS / 8 + 1];
        loops.unpack(data, width, 1, ROWS, -5, longs);
        loops.unpack(data, width, 1, ROWS, ints);
        loops.inBitmap(data, width, 1, ROWS / 8, bitmap, 3, flags[0]);
        loops.inBitmapSloped(data, width, 1, ROWS / 8, bitmap, 3, 2, false, flags[1]);
        if (width <= CodeLoops.WIDEST_FOR_SMALL_SETS) {
            loops.inSmallSet(data, width, 1, ROWS / 8, bitmap[0], flags[2]);
        } else {
            loops.inRange(data, width, 1, ROWS / 8, 9, 1L << (width - 1), flags[3]);
        }
        return List.of(Arrays.toString(longs), Arrays.toString(ints), Arrays.deepToString(flags));
    }
}
