package io.colonnade.tests.limits;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.tests.referee.Answer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Queries that really outgrow a small budget give what they give in memory. The SQL scripts force the rarer ways. */
class SpillingTest {
    private static Connection roomy;
    private static Connection tight;

    @BeforeAll
    static void fill() throws SQLException {
        roomy = DriverManager.getConnection("jdbc:colonnade:mem:spilling;keep=false;threads=2");
        Answer.of(roomy, """
                create table t as select i, nullif(i * 7919 % 50021, 7) as k, least(i % 9, 4) * (i % 9 / 8 * i + 1) as skewed,
                    case when i % 100 > 0 then 'text number ' || i % 40009 end as s,
                    (case when i % 1000 = 0 then 1e20 else 0 end + i % 30011)::numeric(30, 1) as wide, array[i % 7] as a
                from generate_series(1, 60000) i;
                create table few as select i * 5 as i, nullif(i % 6, 5) as k from generate_series(1, 12) i;
                create sequence counter""").orThrow();
        tight = DriverManager.getConnection("jdbc:colonnade:mem:;from=spilling;memory=1MB;threads=2");
    }

    @AfterAll
    static void close() throws SQLException {
        roomy.close();
        tight.close();
    }

    @TestFactory
    Stream<DynamicTest> answersAreTheSame() {
        return Stream.of(
                        "select i, s, a from t order by s desc nulls last, wide",
                        "select i, s from t order by skewed",
                        "select i, (select max(s) from t u where u.k = t.i) from (select i from t order by s, i) t",
                        digest("select s, count(*), sum(wide), string_agg(i::text, ',') from t group by s"),
                        digest("select distinct wide, a from t"),
                        "select count(distinct s) from t",
                        digest("select i, s, lag(i) over (partition by k order by s) from t"),
                        digest("select a.i, b.s, a.s from t a full join t b on a.k = b.k and a.i < b.i"),
                        digest("select a.s, b.s from t a left join t b on a.wide = b.wide"),
                        digest("select a.i, b.i from t a join t b on a.s is not distinct from b.s and a.k = b.k"),
                        digest("select i, s from t a where not exists (select from t b where b.s = a.s and b.i > a.i)"),
                        digest("select i, s not in (select s || '0' from t) from t"),
                        digest(
                                "select i, (k, s) in (select i, s from t where i % 1000 > 0 and (s is not null or i < 500)) from t where s is not null or i < 500"),
                        digest(
                                "select i, i + 0 > all (select i from t where s <> few.k::text) or k in (select skewed from t where s > few.i::text) from few"),
                        digest(
                                "select i, (select s from t where skewed = few.k and i = few.i + 0 * few.k or s = few.i::text) from few"))
                .map(sql -> DynamicTest.dynamicTest(sql, () -> {
                    assertEquals(
                            Answer.of(roomy, sql).orThrow(),
                            Answer.of(tight, sql).orThrow());
                    assertTrue(Answer.of(tight, "explain analyze " + sql)
                            .toString()
                            .contains("spilled"));
                }));
    }

    private static String digest(String query) {
        return "select count(*), sum(ascii(md5(q::text)) * length(q::text)) from (" + query + ") q";
    }

    @Test
    void aVolatileInputRunsOnce() {
        for (String sql : List.of(
                "select nextval('counter'), s from t order by s",
                "select s, max(nextval('counter')) from t group by s",
                "select max(n), max(b.s) from t a right join (select nextval('counter') as n, s, i from t) b on a.i = b.i and a.s = b.s")) {
            Answer.of(tight, "select setval('counter', 1, false)").orThrow();
            try (Statement statement = tight.createStatement()) {
                statement.setMaxRows(1);
                statement.execute(sql);
            } catch (SQLException e) {
                throw new AssertionError(sql, e);
            }
            assertEquals(
                    List.of("60000"),
                    Answer.of(tight, "select currval('counter')").rows(),
                    sql);
        }
    }

    @Test
    void whatCannotSpillIsRefusedByName() {
        Answer refusal = Answer.of(tight, "select s, row_number() over (order by s) from t");
        assertEquals("53200", refusal.state());
        assertTrue(refusal.message().contains("window does not fit in the budget of 1 MB"), refusal.message());
        assertEquals(
                List.of("60000"), Answer.of(tight, "select count(*) from t").rows());
    }
}
