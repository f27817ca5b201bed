package io.colonnade.tests.limits;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.colonnade.tests.benchmark.Options;
import io.colonnade.tests.referee.Answer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Cancels a long statement of every kind at many moments, and prints the longest wait: {@code bin/benchmark cancel
 * [rows] [--moments=N] [--only=REGEX]}. A wait includes undoing the statement's changes.
 */
public final class CancelBenchmark {
    private static final String[][] STATEMENTS = {
        {"scan", "select count(*) from t where md5(s) like '%abc%'"},
        {"sort", "select * from t order by k"},
        {"sort text", "select * from t order by s desc"},
        {"sort objects", "select a from t order by a"},
        {"top", "select * from t order by s limit 200000"},
        {"group", "select k, count(*), max(s) from t group by k"},
        {"group text", "select s, sum(v) from t group by s"},
        {"distinct count", "select count(distinct k), count(distinct s) from t"},
        {"percentile", "select percentile_cont(0.3) within group (order by k), mode() within group (order by k) from t"
        },
        {"ordered agg", "select length(string_agg(s, ',' order by k)) from t"},
        {"hash join", "select max(a.s), max(b.s) from t a full join t b on a.k = b.k"},
        {"bitmap join", "select max(a.s), max(b.s) from t a join t b on a.i = b.i + 1"},
        {"repeated keys", "select max(b.s) from t a left join t b on a.k = b.v * 1000003"},
        {"range join", "select count(*) from t a join t b on a.k between b.k and b.k + 10"},
        {"mark join", "select count(*) from t where s not in (select s || 'x' from t) or v = 1"},
        {
            "window",
            "select max(r), max(m) from (select rank() over w r, max(v) over (w rows 99 preceding) m from t window w as (order by k)) w"
        },
        {"window parts", "select max(r) from (select lag(s) over (partition by v order by k) r from t) w"},
        {"recursion", "with recursive r(n) as (select k from t union select n / 5000 from r) select count(*) from r"},
        {"shared rows", "with w as materialized (select s from t) select max(s) from w union all select min(s) from w"},
        {"spilled sort", "set local colonnade.force_spilling = on; select * from t order by k"},
        {"spilled join", "set local colonnade.force_spilling = on; select max(b.s) from t a join t b using (k)"},
        {"insert", "insert into t select * from t"},
        {"insert keyed", "create table u (k bigint primary key); insert into u select k from t"},
        {"update", "update t set v = v + 1"},
        {"delete", "delete from t where v > 0"},
        {"merge", "merge into t using t u on t.i = u.i when matched and u.v < 300 then update set v = 0"},
        {"index", "create unique index on t (k)"},
        {"foreign key", "alter table t add unique (i), add foreign key (i) references t (i)"},
        {"alter", "alter table t alter v type numeric, add check (length(s) > 1)"},
    };

    private CancelBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Options options = new Options(arguments, "moments", "only");
        int moments = options.number("moments", 8);
        try (Connection seed = DriverManager.getConnection("jdbc:colonnade:mem:cancel")) {
            Answer.of(
                            seed,
                            "create table t as select i, i * 2654435761 % 1000000000039 as k, i % 1000 as v, left(md5(i::text), 12) as s, case when i % 4 = 0 then array[i % 9999] end as a from generate_series(1::bigint, "
                                    + options.word(0, "3000000") + ") i")
                    .orThrow();
        }
        double longest = 0;
        for (String[] statement : STATEMENTS) {
            if (statement[0].matches(options.text("only", ".*"))) {
                double whole = millisToEnd(statement[1], -1);
                double wait = 0;
                for (int moment = 0; moment < moments; moment++) {
                    wait = Math.max(wait, millisToEnd(statement[1], (long) (whole * (moment + 0.5) / moments)));
                }
                longest = Math.max(longest, wait);
                System.out.printf("%-15s runs %5.0f ms, longest wait %4.0f ms%n", statement[0], whole, wait);
            }
        }
        System.out.printf("The longest wait was %.0f ms.%n", longest);
    }

    /** How long the statement takes from a cancel after so many milliseconds; or in all, if they are negative. */
    private static double millisToEnd(String sql, long cancelAfter) throws Exception {
        System.gc();
        try (Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:;from=cancel");
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            AtomicLong from = new AtomicLong(System.nanoTime());
            Thread canceller = new Thread(() -> {
                try {
                    Thread.sleep(cancelAfter);
                    from.set(System.nanoTime());
                    statement.cancel();
                } catch (InterruptedException | SQLException e) {
                    from.set(Long.MAX_VALUE);
                }
            });
            if (cancelAfter >= 0) {
                canceller.start();
            }
            try {
                statement.execute(sql);
            } catch (SQLException e) {
                assertEquals("57014", e.getSQLState(), e.getMessage());
            }
            long end = System.nanoTime();
            canceller.interrupt();
            canceller.join();
            return end < from.get() ? 0 : (end - from.get()) / 1e6;
        }
    }
}
