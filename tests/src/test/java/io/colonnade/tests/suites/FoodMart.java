package io.colonnade.tests.suites;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Runs the queries that Mondrian issued against FoodMart, and compares their rows with the recorded ones. */
public final class FoodMart {
    private static final int ROWS_PER_INSERT = 5000;
    private static final MathContext DIGITS = new MathContext(6);
    private static final BigDecimal TOLERANCE = new BigDecimal("1e-5");

    private FoodMart() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        run(1).exit();
    }

    /** Runs one query in {@code stride}. */
    static Tally run(int stride) throws IOException, SQLException {
        Tally tally = new Tally();
        try (Connection database = DriverManager.getConnection("jdbc:colonnade:mem:");
                Statement statement = database.createStatement()) {
            load(database);
            forEachQuery(stride, query -> check(query, statement, tally));
        }
        return tally;
    }

    /** Hands over one query in {@code stride}, with its id, SQL and recorded rows. */
    public static void forEachQuery(int stride, Consumer<JsonNode> action) throws IOException {
        try (JsonParser json = new ObjectMapper().createParser(Resources.open("queries.json"))) {
            while (json.nextToken() != JsonToken.START_ARRAY) {
                requireNonNull(json.currentToken());
            }
            for (int index = 0; json.nextToken() == JsonToken.START_OBJECT; index++) {
                if (index % stride != 0) {
                    json.skipChildren();
                    continue;
                }
                JsonNode query = json.readValueAsTree();
                int id = query.get("id").asInt();
                // The others name tables that the data set lacks.
                if ((id < 6081 || id > 6090) && (id < 6097 || id > 6115)) {
                    action.accept(query);
                }
            }
        }
    }

    /** Sends the script's rows a few thousand to a statement. */
    public static void load(Connection database) throws IOException, SQLException {
        try (BufferedReader lines = Resources.open("foodmart.script");
                Statement statement = database.createStatement()) {
            Map<String, List<String>> rows = new LinkedHashMap<>();
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith("CREATE MEMORY TABLE")) {
                    statement.execute(line.replace("MEMORY ", "")
                            .replace("\"foodmart\".", "")
                            .replace(" DOUBLE", " DOUBLE PRECISION"));
                } else if (line.startsWith("INSERT INTO \"")) {
                    int start = line.indexOf('(');
                    rows.computeIfAbsent(line.substring(0, start), insert -> new ArrayList<>())
                            .add(line.substring(start));
                }
            }
            for (Map.Entry<String, List<String>> table : rows.entrySet()) {
                List<String> all = table.getValue();
                for (int from = 0; from < all.size(); from += ROWS_PER_INSERT) {
                    statement.execute(table.getKey()
                            + String.join(",", all.subList(from, Math.min(all.size(), from + ROWS_PER_INSERT))));
                }
            }
        }
    }

    private static void check(JsonNode query, Statement statement, Tally tally) {
        int id = query.get("id").asInt();

        String sql = query.get("sql").asText();
        try (ResultSet result = statement.executeQuery(sql)) {
            List<List<Object>> expected = new ArrayList<>();
            for (JsonNode row : query.get("rows")) {
                expected.add(row.valueStream()
                        .map(cell -> cell.isNull()
                                ? null
                                : cell.isNumber() ? (Object) cell.decimalValue() : text(cell.asText()))
                        .toList());
            }
            if (same(sorted(expected), sorted(rows(result)))) {
                tally.passed++;
            } else {
                tally.failures.add(id + ": other rows from " + sql);
            }
        } catch (SQLException e) {
            tally.failures.add(id + ": " + e.getMessage() + " from " + sql);
        }
    }

    private static List<List<Object>> rows(ResultSet result) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        while (result.next()) {
            List<Object> row = new ArrayList<>();
            for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                Object value = result.getObject(i);
                row.add(
                        value == null
                                ? null
                                : value instanceof Number ? new BigDecimal(value.toString()) : text(value.toString()));
            }
            rows.add(row);
        }
        return rows;
    }

    /** Some integers were recorded as strings. */
    private static Object text(String value) {
        return !value.isEmpty() && value.chars().allMatch(Character::isDigit) ? new BigDecimal(value) : value;
    }

    private static List<List<Object>> sorted(List<List<Object>> rows) {
        record Keyed(String key, List<Object> row) {}
        return rows.stream()
                .map(row ->
                        new Keyed(row.stream().map(FoodMart::rounded).toList().toString(), row))
                .sorted(Comparator.comparing(Keyed::key))
                .map(Keyed::row)
                .toList();
    }

    private static Object rounded(Object value) {
        return value instanceof BigDecimal number ? number.round(DIGITS).stripTrailingZeros() : value;
    }

    private static boolean same(Object expected, Object actual) {
        if (expected instanceof List<?> left && actual instanceof List<?> right) {
            return left.size() == right.size()
                    && IntStream.range(0, left.size()).allMatch(i -> same(left.get(i), right.get(i)));
        } else if (expected instanceof BigDecimal left && actual instanceof BigDecimal right) {
            return left.subtract(right).abs().compareTo(left.abs().multiply(TOLERANCE)) <= 0;
        }
        return Objects.equals(expected, actual);
    }
}
