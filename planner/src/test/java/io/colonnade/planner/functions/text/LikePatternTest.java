package io.colonnade.planner.functions.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class LikePatternTest {
    private static final String[] LETTERS = {"a", "b", "é", "😀"};

    @Test
    void agreesWithARegularExpressionWhereverTheTextLiesInItsArray() {
        Random random = new Random(1);
        int matches = 0;
        for (int round = 0; round < 50_000; round++) {
            String text = word(random, 24, LETTERS);
            String pattern = word(
                    random,
                    7,
                    round % 2 == 0 ? new String[] {"a", "b", "é", "%", "%"} : new String[] {"a", "😀", "_", "%"});
            byte[] before = Utf8.bytes(word(random, 3, LETTERS));
            byte[] data = Utf8.bytes(Utf8.text(before, 0, before.length) + text + word(random, 12, LETTERS));
            boolean expected = text.matches(pattern.replace("%", ".*").replace('_', '.'));
            assertEquals(
                    expected ? 1 : 0,
                    new LikePattern(Utf8.bytes(pattern))
                            .apply(data, before.length, before.length + Utf8.bytes(text).length),
                    text + " LIKE " + pattern);
            matches += expected ? 1 : 0;
        }
        assertTrue(matches > 2000);
    }

    private static String word(Random random, int longest, String[] letters) {
        return random.ints(random.nextInt(longest), 0, letters.length)
                .mapToObj(i -> letters[i])
                .collect(Collectors.joining());
    }
}
