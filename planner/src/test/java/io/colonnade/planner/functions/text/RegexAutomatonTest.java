package io.colonnade.planner.functions.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class RegexAutomatonTest {
    private static final List<String> ATOMS =
            List.of("a", "b", "B", ".", "[ab]", "[^a]", "\\w", "\\d", "\\.", "[[:upper:]]", "é");
    private static final List<String> QUANTIFIERS =
            List.of("", "", "", "*", "+", "?", "*?", "{2}", "{1,3}", "{2,}", "{0}");

    private final Random random = new Random(5);

    @Test
    void itFindsWhatBacktrackingFinds() {
        int decided = 0;
        for (int round = 0; round < 1500; round++) {
            String source = choice(2);
            Regex regex = Regex.of(source, round % 4 == 0 ? "i" : "");
            RegexAutomaton automaton = regex.newAutomaton();
            for (int i = 0; i < 20; i++) {
                String text = random.ints(random.nextInt(8), 0, 8)
                        .mapToObj(at -> "aabbB1.\n".substring(at, at + 1))
                        .collect(Collectors.joining());
                int answer = automaton.search(Utf8.bytes(text), 0, text.length());
                if (answer != RegexAutomaton.UNDECIDED) {
                    assertEquals(
                            regex.pattern.matcher(text).find(), answer == RegexAutomaton.FOUND, source + " in " + text);
                    decided++;
                }
            }
        }
        assertTrue(decided > 20_000);
    }

    @Test
    void itDeclinesWhatItCannotSee() {
        for (String source : List.of("a(?=b)", "\\ya", "(a)\\1", "(?n)^a", "(?q)a")) {
            assertNull(Regex.of(source, "").newAutomaton(), source);
        }
        assertEquals(
                RegexAutomaton.UNDECIDED, Regex.of("^.$", "").newAutomaton().search(Utf8.bytes("é"), 0, 2));
        assertEquals(
                RegexAutomaton.UNDECIDED,
                Regex.of("(a{200}){200}", "").newAutomaton().search(Utf8.bytes("a"), 0, 1));
    }

    private String choice(int depth) {
        StringBuilder branch = new StringBuilder(random.nextInt(5) == 0 ? "^" : "");
        for (int pieces = 1 + random.nextInt(3); pieces > 0; pieces--) {
            branch.append(
                    depth > 0 && random.nextInt(3) == 0
                            ? "(" + choice(depth - 1) + ")"
                            : ATOMS.get(random.nextInt(ATOMS.size())));
            branch.append(QUANTIFIERS.get(random.nextInt(QUANTIFIERS.size())));
        }
        return branch
                + (random.nextInt(5) == 0 ? "$" : "")
                + (depth > 0 && random.nextInt(4) == 0 ? "|" + choice(depth - 1) : "");
    }
}
