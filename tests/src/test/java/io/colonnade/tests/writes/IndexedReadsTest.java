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
            for (int i = 1500; i > 0; i--) {
                String sql = query();
                assertEquals(
                        Answer.of(full, sql, true).orThrow().rows(),
                        Answer.of(keyed, sql, true).orThrow().rows(),
                        sql);
            }
        }
    }

    /** The answers are PostgreSQL's. A serial column's default is an effect, so the statement cannot simply start again. */
    @Test
    void anExpressionThatNoRowNeedsCannotFailAnInsert() throws SQLException {
        try (Connection connection = Sql.connect(Sql.newName())) {
            Sql.run(connection, """
                    CREATE TABLE t (id int PRIMARY KEY, v int); INSERT INTO t SELECT i, i FROM generate_series(1, 20) i;
                    CREATE TABLE log (id serial PRIMARY KEY, v int);
                    INSERT INTO log (v) SELECT v FROM (VALUES ('3'), ('x')) d (x) JOIN t ON id = x::int WHERE x <> 'x';
                    INSERT INTO log (v) SELECT q FROM (SELECT id, 100 / (id - 7) AS q FROM t) s JOIN t USING (id) WHERE v = 2;
                    INSERT INTO log (v) SELECT * FROM (SELECT 1 UNION ALL SELECT 1 / (id - id) FROM t) u LIMIT 1""");
            assertEquals(
                    List.of("1:3 2:-20 3:1"),
                    Answer.of(connection, "SELECT string_agg(id || ':' || v, ' ' ORDER BY id) FROM log")
                            .orThrow()
                            .rows());
        }
    }

    /** It shows only what it sorts by, so that ties cannot differ. */
    private String query() {
        List<String> names = new ArrayList<>(List.of("x"));
        StringBuilder from = new StringBuilder(source() + " x");
        for (String next : List.of("y", "z").subList(0, random.nextInt(3))) {
            from.append(pick(" JOIN ", " JOIN ", " JOIN ", " LEFT JOIN ", " LEFT JOIN ", " RIGHT JOIN ", " FULL JOIN "))
                    .append(source())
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
        return source() + " s WHERE " + link(pick(outer), "s") + pick("", " AND " + test("s"));
    }

    private String link(String left, String right) {
        return left + "." + pick("id", "a") + " = " + right + "." + pick("id", "a", "a", "c");
    }

    private String test(String name) {
        String column = pick("id", "id", "a", "b", "c");
        return random.nextInt(5) == 0 ? compoundTest(name, column) : simpleTest(name, column);
    }

    private String compoundTest(String name, String column) {
        String other = pick("id", "a", "b");
        String row = "(" + name + "." + column + ", " + name + "." + other + ")";
        String inner = " FROM " + table() + " k WHERE " + test("k") + ")";
        return switch (random.nextInt(6)) {
            case 0 ->
                "(" + simpleTest(name, column) + " OR " + simpleTest(name, column) + pick("", " AND " + test(name))
                        + ")";
            case 1 -> row + " IN (" + values(column, other) + ", " + values(column, other) + ")";
            case 2 -> row + pick(" < ", " <= ", " > ", " >= ") + values(column, other);
            case 3 -> row + " IN (SELECT k." + column + ", k." + other + inner;
            case 4 -> name + "." + column + pick(" = ", " = ", " < ", " >= ") + "(SELECT max(k." + column + ")" + inner;
            default ->
                name + "." + column + pick(" IN ", " IN ", " NOT IN ") + "(SELECT k."
                        + (column.equals("b") ? column : pick("id", "a", "c")) + inner;
        };
    }

    private String values(String first, String second) {
        return "(" + value(first) + ", " + value(second) + ")";
    }

    private String simpleTest(String name, String column) {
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

    /** A table, or a query with a table's columns. */
    private String source() {
        String one = "SELECT * FROM " + table() + " t WHERE " + test("t");
        String other = "SELECT * FROM " + table() + " t WHERE " + test("t");
        return switch (random.nextInt(24)) {
            case 0 -> "(" + one + ")";
            case 1 -> "(" + one + " ORDER BY id, a, b, c LIMIT 7)";
            case 2 -> "(" + one + pick(" UNION ", " UNION ALL ", " EXCEPT ", " INTERSECT ALL ") + other + ")";
            case 3 ->
                "(SELECT count(DISTINCT id) AS id, a, max(b) FILTER (WHERE id > 9) AS b, sum(c) AS c FROM (" + one
                        + ") g GROUP BY a)";
            case 4 -> "(SELECT rank() OVER (PARTITION BY a ORDER BY b) AS id, a, b, c FROM (" + one + ") w)";
            case 5 -> "(WITH w AS (" + one + ") SELECT u.id, v.a, v.b, u.c FROM w u LEFT JOIN w v ON v.id = u.a)";
            case 6 ->
                "(WITH RECURSIVE w AS (SELECT * FROM p t WHERE " + test("t") + pick(" UNION ", " UNION ALL ")
                        + "SELECT p.* FROM w JOIN p ON p.id = w.a AND p.id < w.id) SELECT * FROM w)";
            case 7 ->
                "(SELECT id, n AS a, b, c FROM (VALUES (1, 'k1', 0.5), (7, NULL, 2)) v (id, b, c), generate_series(1, 3) n)";
            default -> table();
        };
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
