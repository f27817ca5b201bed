package io.colonnade.planner.files.csv;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NumberShapesTest {
    @Test
    void textsOfOneShapeAreReadAlike() {
        Random random = new Random(1);
        Map<Long, List<Object>> readings = new HashMap<>();
        int repeats = 0;
        for (int round = 0; round < 100_000; round++) {
            byte[] text = new byte[1 + random.nextInt(9)];
            for (int at = 0; at < text.length; at++) {
                text[at] = (byte) "00012345699..,-+e/: \0°º".charAt(random.nextInt(random.nextBoolean() ? 23 : 14));
            }
            long shape = NumberShapes.of(text, 0, text.length);
            List<Object> reading = List.of(reading(text, '.'), reading(text, ','));
            List<Object> earlier = shape == NumberShapes.NONE ? null : readings.putIfAbsent(shape, reading);
            if (earlier != null) {
                assertEquals(earlier, reading, Arrays.toString(text));
                repeats++;
            }
        }
        assertTrue(repeats > 10_000);
    }

    private static List<Object> reading(byte[] text, char mark) {
        Numeral numeral = new Numeral();
        return numeral.read(text, 0, text.length, mark)
                ? List.of(numeral.wholeDigits, numeral.scale, numeral.grouped, numeral.scientific)
                : List.of();
    }
}
