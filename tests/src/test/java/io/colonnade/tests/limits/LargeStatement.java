package io.colonnade.tests.limits;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What query generators really send, at any size. Each statement gives one number. */
@SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
enum LargeStatement {
    IN_LIST(30_000, n -> "select count(*) from t where id in (" + list(n, ",", i -> "" + 2 * i) + ")", n -> 50),
    IN_LIST_OF_TEXT(
            30_000,
            n -> "select count(*) from t where name not in (" + list(n, ",", i -> "'n" + 2 * i + "'") + ")",
            n -> 50),
    IN_LIST_OF_CASTS(
            30_000,
            n -> "select count(*) from t where v in (" + list(n, ",", i -> "cast(" + 2 * i + " as bigint)") + ")",
            n -> 50),
    IN_LIST_OF_ROWS(
            10_000,
            n -> "select count(*) from t where (id, v) in (" + list(n, ",", i -> "(" + i + "," + i + ")") + ")",
            n -> 100),
    IN_VALUES(
            20_000,
            n -> "select count(*) from t where v in (values " + list(n, ",", i -> "(" + i + ")") + ")",
            n -> 100),
    ARRAY(30_000, n -> "select count(*) from t where v = any(array[" + list(n, ",", i -> "" + i) + "])", n -> 100),
    ORS(3_000, n -> "select count(*) from t where " + list(n, " or ", i -> "id = " + 2 * i), n -> 50),
    ORS_OF_ANDS(
            3_000,
            n -> "select count(*) from t where " + list(n, " or ", i -> "(id = " + i + " and name = 'n" + i + "')"),
            n -> 100),
    ORS_IN_BRACKETS(
            3_000,
            n -> "select count(*) from t where " + "(".repeat(n) + "v = 0" + list(n, "", i -> " or v = " + 2 * i + ")"),
            n -> 50),
    ORS_OVER_A_JOIN(
            3_000,
            n -> "select count(*) from t a join t b on a.id = b.id where "
                    + list(n, " or ", i -> "(a.v = " + i + " and b.name = 'n" + i + "')"),
            n -> 100),
    ANDS(3_000, n -> "select count(*) from t where " + list(n, " and ", i -> "v <> " + 2 * i), n -> 50),
    SUM(1_600, n -> "select " + list(n, " + ", i -> "v") + " from t where v = 1", n -> n),
    CONCATENATION(1_600, n -> "select length(" + list(n, " || ", i -> "name") + ") from t where v = 1", n -> 2 * n),
    CASE(3_000, n -> "select sum(case v " + list(n, " ", i -> "when " + i + " then 1") + " end) from t", n -> 100),
    UNION_ALL(
            1_000,
            n -> "select count(*) from (" + list(n, " union all ", i -> "select v, name from t where v = " + i) + ") u",
            n -> 100),
    UNION(1_000, n -> "select count(*) from (" + list(n, " union ", i -> "select " + i + ", 'a'") + ") u", n -> n),
    VALUES(
            20_000,
            n -> "select count(b) from (values " + list(n, ",", i -> "(" + i + ", 'x', -1.5, null, date '2020-01-01')")
                    + ") v(a, b)",
            n -> n),
    INSERT(
            20_000,
            n -> "create table u (a int primary key, b text, c date); insert into u values "
                    + list(n, ",", i -> "(" + i + ", lower('X'), null)") + "; select count(*) from u",
            n -> n),
    SCRIPT(
            5_000,
            n -> list(n, ";", i -> "insert into t values (" + -i + ", 0, '')") + "; select count(*) from t",
            n -> n + 100),
    JOINS(
            40,
            n -> "select count(*) from t t0 "
                    + list(n, " ", i -> "join t t" + i + " on t" + i + ".id = t" + (i - 1) + ".v"),
            n -> 100),
    STAR_JOIN(
            40,
            n -> "select count(*) from t t0, " + list(n, ",", i -> "t t" + i) + " where "
                    + list(n, " and ", i -> "t" + i + ".id = t0.id"),
            n -> 100),
    LEFT_JOINS(
            100,
            n -> "select count(t" + n + ".name) from t t0 "
                    + list(n, " ", i -> "left join t t" + i + " on t" + i + ".id = t" + (i - 1) + ".v"),
            n -> 100),
    SUBQUERIES(
            100,
            n -> "select "
                    + list(n, " + ", i -> "(select max(u.v) from t u where u.id = t.id and u.v < " + (i + 1) + ")")
                    + " from t where v = 1",
            n -> n),
    NESTED_QUERIES(
            60,
            n -> "select max(v) from " + "(select v + 1 as v from ".repeat(n) + "t" + ") q".repeat(n),
            n -> n + 100),
    NESTED_CALLS(
            90,
            n -> "select " + "coalesce(abs(".repeat(n / 2) + "v" + "), 0)".repeat(n / 2) + " from t where v = 1",
            n -> 1),
    NESTED_CASES(
            90,
            n -> "select sum(" + list(n, " ", i -> "case when (v = " + i + ") then 1 else") + " 0" + " end".repeat(n)
                    + ") from t",
            n -> Math.min(n, 100)),
    WITH_CHAIN(
            200,
            n -> "with q0 as (select v from t), "
                    + list(n, ",", i -> "q" + i + " as (select v + 1 as v from q" + (i - 1) + ")")
                    + " select max(v) from q" + n,
            n -> n + 100),
    PIVOT(
            1_600,
            n -> "select c1 + c" + n + " from (select "
                    + list(n, ",", i -> "count(case when v = " + i + " then 1 end) as c" + i) + " from t) p",
            n -> 1),
    WIDE_TABLE(
            1_600,
            n -> "create table w (" + list(n, ",", i -> "c" + i + " int") + "); insert into w select "
                    + list(n, ",", i -> "v") + " from t; update w set "
                    + list(n, ",", i -> "c" + i + " = c" + i + " + 1")
                    + "; select count(*) from (select distinct * from w order by " + list(n, ",", i -> "c" + i) + ") d",
            n -> 100);

    /** As large as generators are known to go. */
    final int size;

    private final IntFunction<String> text;
    private final IntUnaryOperator answer;

    LargeStatement(int size, IntFunction<String> text, IntUnaryOperator answer) {
        this.size = size;
        this.text = text;
        this.answer = answer;
    }

    static String list(int count, String separator, IntFunction<String> item) {
        return IntStream.rangeClosed(1, count).mapToObj(item).collect(Collectors.joining(separator));
    }

    /** Runs the statement in a new database, and checks its answer. */
    void verify(int n) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:");
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "create table t (id int primary key, v int, name text); insert into t select i, i, 'n' || i from generate_series(1, 100) i");
            statement.setQueryTimeout(20);
            boolean hasRows = statement.execute(text.apply(n));
            while (!hasRows) {
                hasRows = statement.getMoreResults();
            }
            ResultSet rows = statement.getResultSet();
            rows.next();
            assertEquals(answer.applyAsInt(n), rows.getInt(1));
        }
    }
}
