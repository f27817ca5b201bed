package io.colonnade.tests.fuzz;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;

/** Whole statements, run on a fork of a small database. The connection may use no files. */
final class StatementsTarget implements Target {
    private static final String SEED = "jdbc:colonnade:mem:fuzzed";

    StatementsTarget() throws SQLException {
        try (Connection connection = DriverManager.getConnection(SEED);
                Statement statement = connection.createStatement()) {
            statement.execute("""
                    create table if not exists t (a int primary key, b text, c numeric, d date);
                    create table if not exists u (a bigint references t, x float8, j jsonb, r int[]);
                    insert into t values (1, 'x', 1.5, '2020-01-01'), (2, null, null, null) on conflict do nothing;
                    delete from u; insert into u values (1, 0.5, '{"a": [1]}', '{1,2}'), (null, null, null, null)""");
        }
    }

    @Override
    public List<byte[]> seeds() throws Exception {
        List<byte[]> seeds = new ParserTarget().seeds();
        for (String sql : List.of(
                "select b, sum(c), count(distinct x) from t left join u using (a) group by rollup(b) order by 2 limit 1",
                "select rank() over (partition by b order by a), sum(c) over (order by d rows 1 preceding) from t",
                "select * from t where a not in (select a from u where x < c) or exists (select from u, unnest(r))",
                "with recursive q(n) as (select a from t union select n from q) select n from q except select a from u",
                "update t set b = b || j::text, c = c * x from u where u.a = t.a returning *",
                "insert into t select a + 1, b from t on conflict (a) do update set b = excluded.b",
                "alter table t alter c type int, add e serial unique, drop b; create index on u (x desc) where a > 1",
                "merge into t using u on t.a = u.a when matched then update set c = x when not matched then do nothing")) {
            seeds.add(sql.getBytes(StandardCharsets.UTF_8));
        }
        return seeds;
    }

    @Override
    public void read(byte[] input, Path folder) throws SQLException {
        String sql = new String(input, StandardCharsets.UTF_8);
        if (sql.toLowerCase(Locale.ROOT).contains("statement_timeout")) {
            return;
        }
        try (Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:;from=fuzzed;memory=64MB");
                Statement statement = connection.createStatement()) {
            statement.execute(input.length % 2 == 0 ? "" : "set colonnade.disabled_rules = 'keyed_statements'");
            statement.setQueryTimeout(1);
            statement.setMaxRows(100);
            for (ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
                    rows != null && rows.next(); ) {
                for (int column = rows.getMetaData().getColumnCount(); column > 0; column--) {
                    rows.getString(column);
                    rows.getObject(column);
                }
            }
        }
    }
}
