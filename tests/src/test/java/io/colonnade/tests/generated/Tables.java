package io.colonnade.tests.generated;

import io.colonnade.tests.generated.Sql.Sort;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Small tables with few distinct values and many NULLs, so that keys collide and conditions are often UNKNOWN. */
final class Tables {
    static final int COUNT = 4;
    static final List<Field> COLUMNS = List.of(
            new Field("id", Sort.INTEGER),
            new Field("a", Sort.INTEGER),
            new Field("b", Sort.INTEGER),
            new Field("n", Sort.DECIMAL),
            new Field("f", Sort.FLOAT),
            new Field("s", Sort.TEXT),
            new Field("p", Sort.BOOLEAN),
            new Field("d", Sort.DATE));

    record Field(String name, Sort sort) {}

    private Tables() {}

    /** One statement for each table and each row. If {@code large}, t0 has rows for many batches instead. */
    static List<String> script(Dice dice, boolean large) {
        List<String> script = new ArrayList<>();
        for (int table = 0; table < COUNT; table++) {
            script.add("CREATE TABLE t%d (id integer%s, a integer, b %s, n %s, f float8, s %s, p boolean, d date)"
                    .formatted(
                            table,
                            dice.pick("", " PRIMARY KEY"),
                            dice.pick("smallint", "integer", "bigint"),
                            dice.pick("numeric(6,2)", "numeric(20,1)", "numeric"),
                            dice.pick("text", "varchar(9)")));
            if (dice.percent(30)) {
                script.add("CREATE INDEX ON t" + table + " (" + dice.pick("a", "b, a", "s", "n") + ")");
            }
            int nulls = dice.pick(List.of(0, 20, 20, 30, 30, 50));
            if (large && table == 0) {
                script.add(manyRows(dice, nulls));
                script.addAll(history(dice));
                continue;
            }
            int rows = dice.percent(3) ? 0 : 4 + dice.below(8);
            for (int id = 0; id < rows; id++) {
                StringJoiner row = new StringJoiner(", ", "INSERT INTO t" + table + " VALUES (" + id + ", ", ")");
                for (Field column : COLUMNS.subList(1, COLUMNS.size())) {
                    row.add(dice.percent(nulls) ? "NULL" : value(dice, column.sort()));
                }
                script.add(row.toString());
            }
        }
        return script;
    }

    /** Each column repeats a short list of values, row by row or in runs. */
    private static String manyRows(Dice dice, int nulls) {
        StringJoiner row = new StringJoiner(
                ", ",
                "INSERT INTO t0 SELECT i, ",
                " FROM generate_series(0, " + dice.pick("2100", "2100", "20000") + ") i");
        for (Field column : COLUMNS.subList(1, COLUMNS.size())) {
            int count = dice.pick(List.of(2, 7, 11, 13, 17));
            StringJoiner values = new StringJoiner(", ", "(ARRAY[" + value(dice, column.sort()) + ", ", "])");
            for (int i = 1; i < count; i++) {
                values.add(dice.percent(nulls) ? "NULL" : value(dice, column.sort()));
            }
            String spread = column.sort() == Sort.INTEGER && dice.percent(30) ? " + i / 10" : "";
            row.add(values + "[1 + i / " + dice.pick("1", "1", "3", "700") + " % " + count + "]" + spread);
        }
        return row.toString();
    }

    /** Bulk writes, which leave dead rows, short segments, and a tail of coded text. */
    private static List<String> history(Dice dice) {
        List<String> writes = new ArrayList<>();
        for (int step = dice.below(5); step > 0; step--) {
            String some = dice.pick("id % 3 = 0", "id % 5 > 0", "id % 31 = 7", "p", "s IS NULL");
            String copy = "INSERT INTO t0 SELECT id + " + (20_000 + 1000 * step)
                    + ", a, b, n, f, s, p, d FROM t0 WHERE id BETWEEN 1 AND 700";
            writes.add(dice.pick(
                    copy,
                    copy,
                    copy,
                    "UPDATE t0 SET " + dice.pick("a = b", "s = nullif(s, 'a')", "p = NOT p") + " WHERE " + some,
                    "DELETE FROM t0 WHERE " + some));
        }
        return writes;
    }

    static String value(Dice dice, Sort sort) {
        return switch (sort) {
            case INTEGER -> dice.pick("0", "1", "1", "2", "2", "3", "4", "(-1)", "7");
            case DECIMAL -> dice.pick("0.0", "1.0", "1.00", "1.5", "2.0", "2.25", "(-0.5)", "3.");
            case FLOAT -> dice.pick("0", "1", "1.5", "2", "(-0.5)", "2.25") + "::float8";
            case TEXT -> "'" + dice.pick("", "a", "a", "ab", "b", "B", "b%", "é") + "'::text";
            case BOOLEAN -> dice.pick("true", "false");
            default -> "date '2020-0" + dice.pick("1-01", "1-02", "1-31", "2-29", "3-01") + "'";
        };
    }
}
