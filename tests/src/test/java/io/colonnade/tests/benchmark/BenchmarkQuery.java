package io.colonnade.tests.benchmark;

import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A statement to time.
 *
 * @param ordered whether its ORDER BY leaves no ties, so that two answers must have the same order
 * @param setup what to run, untimed, before each run; may be empty
 */
record BenchmarkQuery(String name, String sql, boolean ordered, String setup) {
    /** DuckDB divides and averages in floating point, and threads add floats in any order. */
    private static final double TOLERANCE = 1e-9;

    private static final MathContext SORTING_DIGITS = new MathContext(7);

    BenchmarkQuery(String name, String sql, boolean ordered) {
        this(name, sql, ordered, "");
    }

    /** Runs the statement and reads every value; a change gives its count. */
    List<List<Object>> answer(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            if (!statement.execute(sql)) {
                return List.of(List.of(statement.getUpdateCount()));
            }
            ResultSet result = statement.getResultSet();
            int width = result.getMetaData().getColumnCount();
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                Object[] row = new Object[width];
                for (int i = 0; i < width; i++) {
                    row[i] = result.getObject(i + 1);
                }
                rows.add(Arrays.asList(row));
            }
            return rows;
        }
    }

    /** The first difference between two answers, if there is one. */
    Optional<String> difference(List<List<Object>> actual, List<List<Object>> expected) {
        if (actual.size() != expected.size()) {
            return Optional.of(actual.size() + " rows instead of " + expected.size());
        }
        List<List<Object>> ours = ordered ? actual : sorted(actual);
        List<List<Object>> theirs = ordered ? expected : sorted(expected);
        for (int i = 0; i < ours.size(); i++) {
            List<Object> one = ours.get(i);
            List<Object> other = theirs.get(i);
            if (one.size() != other.size()
                    || !IntStream.range(0, one.size()).allMatch(column -> agree(one.get(column), other.get(column)))) {
                return Optional.of("row " + (i + 1) + " is " + one + " instead of " + other);
            }
        }
        return Optional.empty();
    }

    private static List<List<Object>> sorted(List<List<Object>> rows) {
        return rows.stream()
                .map(row -> Map.entry(
                        row.stream().map(BenchmarkQuery::rounded).toList().toString(), row))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    private static Object rounded(Object value) {
        return value instanceof Number number
                ? new BigDecimal(number.toString()).round(SORTING_DIGITS).stripTrailingZeros()
                : value;
    }

    private static boolean agree(Object actual, Object expected) {
        if (actual instanceof Number one && expected instanceof Double other) {
            return Math.abs(one.doubleValue() - other) <= TOLERANCE * Math.abs(other);
        } else if (actual instanceof Number && expected instanceof Number) {
            return new BigDecimal(actual.toString()).compareTo(new BigDecimal(expected.toString())) == 0;
        }
        return String.valueOf(actual).equals(String.valueOf(expected));
    }
}
