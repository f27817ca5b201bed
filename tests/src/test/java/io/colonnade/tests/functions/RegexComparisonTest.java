package io.colonnade.tests.functions;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.colonnade.tests.referee.Answer;
import io.colonnade.tests.referee.Postgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random patterns must match, and fill their groups, as they do in PostgreSQL. */
class RegexComparisonTest {
    private static final List<String> ATOMS = List.of("a", "a", "b", "b", "c", ".", "[ab]", "[^a]", "\\w");
    private static final List<String> QUANTIFIERS =
            List.of("*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{0,2}?", "{1,1}?");

    private final Random random = new Random(Long.getLong("seed", 3));

    @Test
    void matchesAndGroupsArePostgresqls() throws SQLException {
        Postgres.assumeAvailable();
        List<String> differences = new ArrayList<>();
        try (Connection postgres = Postgres.newDatabase();
                Connection colonnade = DriverManager.getConnection("jdbc:colonnade:mem:")) {
            for (int round = 0; round < Integer.getInteger("patterns", 1500); round++) {
                String texts = Stream.generate(this::text).limit(6).collect(Collectors.joining("'), ('", "('", "')"));
                String sql = "SELECT t, regexp_match(t, p), regexp_replace(t, p, '<\\&>', 'g') FROM (VALUES " + texts
                        + ") v(t), (SELECT '" + choice(2) + "' AS p) q";
                Answer expected = Answer.of(postgres, sql);
                expected.orThrow();
                Answer actual = Answer.of(colonnade, sql);
                if (!expected.sortedRows().equals(actual.sortedRows())) {
                    differences.add(sql.substring(sql.indexOf("(SELECT")) + " " + expected.apartFrom(actual) + " but "
                            + actual.apartFrom(expected));
                }
            }
        }
        assertEquals(
                "",
                differences.stream()
                        .sorted(Comparator.comparing(String::length))
                        .limit(10)
                        .collect(Collectors.joining("\n")),
                differences.size() + " differ");
    }

    private String text() {
        return random.ints(random.nextInt(8), 0, 5)
                .mapToObj(letter -> "aabbc".substring(letter, letter + 1))
                .collect(Collectors.joining());
    }

    private String choice(int depth) {
        return branch(depth) + (random.nextInt(4) == 0 ? "|" + branch(depth) : "");
    }

    private String branch(int depth) {
        StringBuilder branch = new StringBuilder(random.nextInt(12) == 0 ? "^" : "");
        for (int pieces = 1 + random.nextInt(3); pieces > 0; pieces--) {
            boolean bracketed = depth > 0 && random.nextInt(5) < 2;
            branch.append(
                    bracketed
                            ? List.of("(", "(", "(?:").get(random.nextInt(3)) + choice(depth - 1) + ")"
                            : ATOMS.get(random.nextInt(ATOMS.size())));
            branch.append(random.nextBoolean() ? QUANTIFIERS.get(random.nextInt(QUANTIFIERS.size())) : "");
        }
        return branch
                + List.of("$", "(?=(b))", "(?!a)", "", "", "", "", "", "", "", "", "", "", "", "")
                        .get(random.nextInt(15));
    }
}
