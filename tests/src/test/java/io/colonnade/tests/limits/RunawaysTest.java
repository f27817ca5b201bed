package io.colonnade.tests.limits;

import static io.colonnade.tests.limits.LargeStatement.list;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Statements that would never end, or would fill any heap. */
class RunawaysTest {
    private static final String TIMEOUT = "57014";
    private static final String MEMORY = "53200";
    private static final String MEMORY_OR_TIMEOUT = MEMORY + " " + TIMEOUT;
    private static final String ENDLESS = "with recursive r(n) as (select 1::bigint union all select n + 1 from r) ";
    private static final String HUGE = " from t a, t b, t c";
    /** These run away only if a value is copied for each row, or if rounds run that nothing reads. */
    private static final List<String> HARMLESS = List.of(
            "select length(unnest(string_to_array(body, ','))) from doc",
            "select sum(length(body)) from (select body, row_number() over (order by g) from doc, generate_series(1, 1000) g) q",
            "with recursive r(n) as (select 1 union all select n + 1 from r where n < 3 or 0 = (select count(*) from doc,"
                    + " generate_series(1, 1000) g where md5(body || g || n) = '')) select * from r limit 2");

    @Test
    void eachEndsInAnErrorAndTheNextStatementWorks() throws IOException, InterruptedException {
        assertEquals("", OwnJvm.run(RunawaysTest.class, "-Xmx256m", "-Xss1m", "-XX:+ExitOnOutOfMemoryError"));
    }

    /** Prints what goes wrong. With an argument it prints every outcome and its time too. */
    public static void main(String[] verbose) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:");
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "create table t as select i, 'name ' || i as s from generate_series(1, 10000) i; create table sink (s text unique)");
            for (String[] runaway : runaways()) {
                statement.execute("set statement_timeout = "
                        + (runaway[0].equals(TIMEOUT) ? 200 : runaway[0].contains(TIMEOUT) ? 1000 : 20_000));
                long start = System.nanoTime();
                String state = outcome(statement, runaway[1]);
                if (!runaway[0].contains(state) || verbose.length > 0) {
                    System.out.printf(
                            "%s after %4d ms: %.120s%n", state, (System.nanoTime() - start) / 1_000_000, runaway[1]);
                }
                statement.execute("set statement_timeout = 0");
                assertEquals("no error", outcome(statement, "select s, count(*) from t group by s order by s"));
            }
            statement.execute("create table doc as select repeat(repeat('x', 999) || ',', 1000) as body");
            for (String harmless : HARMLESS) {
                statement.execute("set statement_timeout = '20s'");
                assertEquals("no error", outcome(statement, harmless), harmless);
            }
            // Each has a plan of its own, which must not keep its value in the way of the next.
            for (int plan = 0; plan < 50; plan++) {
                assertEquals("no error", outcome(statement, "select length(repeat('x', 6000000)) as c" + plan));
            }
        }
    }

    private static String outcome(Statement statement, String sql) {
        try {
            statement.execute(sql);
            return "no error";
        } catch (SQLException e) {
            return e.getCause() != null || e.getMessage().contains("stack depth") ? e.toString() : e.getSQLState();
        }
    }

    /** Each with the SQLStates that may end it. */
    private static String[][] runaways() {
        return new String[][] {
            {TIMEOUT, ENDLESS + "select count(*) from r"},
            {TIMEOUT, ENDLESS + "select * from r order by n"},
            {MEMORY, "with recursive r(n) as (select 1 union all select i from r, t) select count(*) from r"},
            {TIMEOUT, "select sum(a.i + b.i * c.i)" + HUGE},
            {MEMORY_OR_TIMEOUT, "select *" + HUGE + " order by a.s || b.s, c.i"},
            {MEMORY_OR_TIMEOUT, "select count(*) from (select distinct a.s || b.s, c.i" + HUGE + ") d"},
            {MEMORY_OR_TIMEOUT, "select row_number() over (order by a.i), *" + HUGE},
            {MEMORY, "select random(), *" + HUGE},
            {MEMORY, "select array_agg(a.s || repeat(b.s, 20))" + HUGE},
            {MEMORY, "select string_agg(a.s, repeat(',', 1000))" + HUGE},
            {MEMORY, "select json_agg(a.s || repeat(b.s, 20))" + HUGE},
            {MEMORY_OR_TIMEOUT, "select count(distinct a.s || b.s || c.s)" + HUGE},
            {MEMORY, "create table copy as select random() a, random() b, random() c, array[a.s] d" + HUGE},
            {MEMORY, "create table wide as select " + list(400, ",", i -> "a.i * b.i + c.i * " + i + " as c" + i) + HUGE
            },
            {MEMORY, "insert into sink select a.s || b.s || c.s" + HUGE},
            {"54000", "select repeat('x', 2000000000)"},
            {MEMORY, "select repeat('x', 200000000)"},
            {MEMORY, "select repeat(s, 100000) from t"},
            {MEMORY, "select lpad(s, 30000), random() from t"},
            {MEMORY, "with recursive r(s) as (select 'x' union all select s || s from r) select count(*) from r"},
            {MEMORY, "with recursive r(a) as (select array[1] union all select a || a from r) select count(*) from r"},
            {
                MEMORY,
                "with recursive r(j) as (select to_jsonb(repeat('x', 1000)) union all select jsonb_build_array(j, j) from r) select count(*) from r"
            },
            {MEMORY + " 54000", "select replace(repeat('x', 100000), 'x', repeat('y', 100000))"},
            {MEMORY, "select regexp_replace(repeat('x', 100000), 'x', repeat('y', 100000), 'g')"},
            {MEMORY, "select array_to_string(array_fill(1, array[100000]), repeat('x', 100000))"},
            {TIMEOUT, "select log(1 + 1e-16000, 1e100000)"},
            {MEMORY, "select string_to_array(repeat('x,', 10000000), ',')"},
            {TIMEOUT, "select repeat('a', 1000000) like '%' || repeat('a_', 100000) || 'b%'"},
            {TIMEOUT, "select repeat('a', 1000000) like '%' || repeat('a', 100000) || 'ba%'"},
            {"2201B", "select repeat('a', 100) ~ '^(.*a){20}b'"},
            {TIMEOUT, "select '' ~ (repeat('(|)', 60) || 'x?(?!)')"},
            {"54001", "select " + "(".repeat(100_000) + "1" + ")".repeat(100_000)},
            {"54001", "select " + "abs(".repeat(100_000) + "1" + ")".repeat(100_000)},
            {"54001", "select " + "not ".repeat(100_000) + "true"},
            {"54001", "select 1" + " + 1".repeat(100_000)},
            {"54001", "(".repeat(100_000) + "select 1" + ")".repeat(100_000)},
            {TIMEOUT, "select 1 from t where " + list(100_000, " or ", i -> "case when i = 1 then true end")},
            {MEMORY, "values (1)" + ",(1)".repeat(2_000_000)},
            {
                MEMORY_OR_TIMEOUT,
                "with q0 as (select 1 as a), "
                        + list(
                                40,
                                ",",
                                i -> "q" + i + " as not materialized (select * from q" + (i - 1)
                                        + " union all select * from q" + (i - 1) + ")")
                        + " select * from q40"
            },
            {TIMEOUT, "select count(*) from " + list(1000, ",", i -> "t t" + i)},
        };
    }
}
