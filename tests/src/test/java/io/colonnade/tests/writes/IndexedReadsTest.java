package io.colonnade.tests.writes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.colonnade.tests.referee.Answer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Seeded queries of the shapes that indexes serve must give what the optimizer and executor give, in the same order. */
class IndexedReadsTest {
    private static final String TABLES = """
            SET colonnade.segment_rows = 128;
            CREATE TABLE p (id int PRIMARY KEY, a int, b text, c numeric(8,1) UNIQUE);
            CREATE TABLE q (id bigint PRIMARY KEY, a int REFERENCES p, b text, c numeric);
            CREATE TABLE r (id int, a int, b text, c float8);
            CREATE INDEX ON p (a, b); CREATE INDEX ON p (b, a); CREATE INDEX ON q (b, id); CREATE INDEX ON q (c);
            CREATE INDEX ON q (a, c) WHERE b IS NOT NULL;
            INSERT INTO p SELECT i * 7 % 300, nullif(i % 23, 3), nullif('k' || i % 11, 'k2'), nullif(i, 9) / 2.0 FROM generate_series(0, 299) AS g (i);
            INSERT INTO q SELECT i * 13 % 700, nullif(i % 40, 5), nullif('k' || i % 13, 'k4'), nullif(i % 31, 6) * 0.5 FROM generate_series(0, 699) AS g (i);
            INSERT INTO r SELECT i % 17, nullif(i % 7, 1), nullif('k' || i % 5, 'k0'), i / 2.0 FROM generate_series(0, 19) AS g (i);
            UPDATE p SET a = a + 1 WHERE id % 9 = 0; DELETE FROM q WHERE id % 11 = 0""";

    private final Random random = new Random(5);

    @Test
    void theShortWayAgreesWithTheLongOne() throws SQLException {
        String name = Sql.newName();
        try (Connection keyed = Sql.connect(name);
                Connection full = Sql.connect(name)) {
            Sql.run(keyed, TABLES);
            Sql.run(full, "SET colonnade.disabled_rules = 'keyed_statements'");
            for (int i = 1000; i > 0; i--) {
                String sql = query();
                assertEquals(
                        Answer.of(full, sql, true).orThrow().rows(),
                        Answer.of(keyed, sql, true).orThrow().rows(),
                        sql);
            }
        }
    }

    /** It shows only what it sorts by, so that ties cannot differ. */
    private String query() {
        List<String> names = new ArrayList<>(List.of("x"));
        StringBuilder from = new StringBuilder(table() + " x");
        for (String next : List.of("y", "z").subList(0, random.nextInt(3))) {
            from.append(pick(" JOIN ", " LEFT JOIN "))
                    .append(table())
                    .append(' ')
                    .append(next);
            from.append(" ON ")
                    .append(link(pick(names), next))
                    .append(random.nextInt(3) == 0 ? " AND " + test(pick(next, pick(names))) : "");
            names.add(next);
        }
        List<String> conditions =
                new ArrayList<>(List.of(names.size() == 1 && random.nextInt(5) == 0 ? "true" : test(pick(names))));
        while (random.nextBoolean()) {
            conditions.add(
                    random.nextInt(6) == 0
                            ? pick("", "NOT ") + "EXISTS (SELECT FROM " + subquery(names) + ")"
                            : test(pick(names)));
        }
        List<String> shown = new ArrayList<>();
        List<String> order = new ArrayList<>();
        String direction = pick("", " DESC");
        do {
            shown.add(pick(names) + "." + pick("id", "a", "b", "c"));
            order.add(shown.size() + pick(direction, direction, direction, " DESC NULLS LAST", " NULLS FIRST"));
        } while (random.nextBoolean());
        String groups = random.nextInt(8) == 0 ? " GROUP BY " + String.join(", ", shown) : "";
        if (!groups.isEmpty() || random.nextInt(8) == 0) {
            shown.add(groups.isEmpty() ? "(SELECT max(s.b) FROM " + subquery(names) + ")" : "sum(x.a)");
            order.add(Integer.toString(shown.size()));
        }
        return "SELECT " + String.join(", ", shown) + " FROM " + from + " WHERE " + String.join(" AND ", conditions)
                + groups + " ORDER BY " + String.join(", ", order)
                + pick(" LIMIT 50", " LIMIT 1", " LIMIT 5", " LIMIT 4 OFFSET 3");
    }

    private String subquery(List<String> outer) {
        return table() + " s WHERE " + link(pick(outer), "s") + pick("", " AND " + test("s"));
    }

    private String link(String left, String right) {
        return left + "." + pick("id", "a") + " = " + right + "." + pick("id", "a", "a", "c");
    }

    private String test(String name) {
        String column = pick("id", "id", "a", "b", "c");
        return name + "." + column
                + switch (random.nextInt(9)) {
                    case 0 -> " IN (" + value(column) + ", " + value(column) + ", " + value(column) + ")";
                    case 1 -> pick(" IS NULL", " IS NOT NULL");
                    case 2 -> " BETWEEN " + value(column) + " AND " + value(column);
                    case 3, 4 -> pick(" < ", " <= ", " > ", " >= ", " <> ") + value(column);
                    default -> " = " + value(column);
                };
    }

    private String value(String column) {
        int number = random.nextInt(column.equals("b") ? 12 : 25);
        return random.nextInt(30) == 0
                ? "NULL"
                : column.equals("b") ? "'k" + number + "'" : number + pick("", "", "", "", ".0", ".5");
    }

    private String table() {
        return pick("p", "p", "q", "q", "r");
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
