package io.colonnade.tests.benchmark;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** One of the queries that come with the generator, and the views that it needs. */
public record TpchQuery(int number, List<String> preparation, String sql) {
    public static final int COUNT = 22;

    /** The queries whose ORDER BY can leave ties. */
    private static final Set<Integer> WITH_TIES = Set.of(3, 10, 11, 18);

    /** DuckDB divides and averages in floating point. */
    private static final double TOLERANCE = 1e-12;

    static TpchQuery read(int number, double scale) {
        try (InputStream in = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
            String text = new String(in.readAllBytes(), StandardCharsets.UTF_8).replaceAll("--.*", "");
            // The specification makes this one constant depend on the scale.
            text = number == 11
                    ? text.replace(
                            "0.0001",
                            new BigDecimal("0.0001")
                                    .divide(BigDecimal.valueOf(scale), MathContext.DECIMAL32)
                                    .toPlainString())
                    : text;
            List<String> statements = List.of(text.strip().split(";"));
            return new TpchQuery(
                    number, statements.subList(0, statements.size() - 1), statements.get(statements.size() - 1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
    /** Runs the query and reads every value. */
    public List<List<Object>> answer(Connection connection) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                Object[] row = new Object[width];
                for (int i = 0; i < width; i++) {
                    row[i] = result.getObject(i + 1);
                }
                rows.add(Arrays.asList(row));
            }
        }
        return rows;
    }
    /** The first difference between two answers, if there is one. */
    public Optional<String> difference(List<List<Object>> actual, List<List<Object>> expected) {
        if (actual.size() != expected.size()) {
            return Optional.of(actual.size() + " rows instead of " + expected.size());
        }
        List<List<Object>> ours = ordered(actual);
        List<List<Object>> theirs = ordered(expected);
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

    private List<List<Object>> ordered(List<List<Object>> rows) {
        return WITH_TIES.contains(number)
                ? rows.stream().sorted(Comparator.comparing(Object::toString)).toList()
                : rows;
    }

    private static boolean agree(Object actual, Object expected) {
        if (actual instanceof Number one && expected instanceof Double other) {
            return Math.abs(one.doubleValue() - other) <= TOLERANCE * Math.abs(other);
        }
        if (actual instanceof Number && expected instanceof Number) {
            return new BigDecimal(actual.toString()).compareTo(new BigDecimal(expected.toString())) == 0;
        }
        return String.valueOf(actual).equals(String.valueOf(expected));
    }
}
