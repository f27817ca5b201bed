package io.colonnade.tests.files;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.duckdb.DuckDBStruct;

/** One column of a query as JSON values, so that engines can be compared. Dates and times are microseconds from 1970. */
final class Values {
    static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private Values() {}

    /** @param single whether the numbers have only the digits of a {@code real} */
    record Column(List<JsonNode> values, boolean single) {
        /** Null if they agree. */
        String difference(List<JsonNode> expected) {
            Comparator<JsonNode> same = (one, other) -> one.isNumber() && other.isNumber()
                    ? (single ? Float.compare(one.floatValue() + 0f, other.floatValue() + 0f) : compare(one, other))
                    : one.equals(other) ? 0 : 1;
            for (int row = 0; row < Math.min(values.size(), expected.size()); row++) {
                if (!values.get(row).equals(same, expected.get(row))) {
                    return "row " + (row + 1) + " is " + values.get(row) + " and not " + expected.get(row);
                }
            }
            return values.size() == expected.size() ? null : values.size() + " rows and not " + expected.size();
        }

        private static int compare(JsonNode ours, JsonNode expected) {
            return expected.isFloat()
                    ? Float.compare(ours.floatValue() + 0f, expected.floatValue() + 0f)
                    : expected.isDouble()
                            ? Double.compare(ours.doubleValue() + 0d, expected.doubleValue() + 0d)
                            : ours.decimalValue().compareTo(expected.decimalValue());
        }
    }

    static Column ours(Connection connection, String from, int index) throws SQLException, IOException {
        String type;
        String name;
        try (PreparedStatement all = connection.prepareStatement("SELECT * FROM " + from)) {
            type = all.getMetaData().getColumnTypeName(index + 1);
            name = all.enquoteIdentifier(all.getMetaData().getColumnLabel(index + 1), true);
        }
        boolean timed = type.startsWith("time") || type.equals("date");
        List<JsonNode> values = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT to_jsonb("
                        + (timed ? "extract(epoch FROM " + name + ") * 1000000" : name) + ") FROM " + from)) {
            while (rows.next()) {
                values.add(JSON.readTree(Objects.requireNonNullElse(rows.getString(1), "null")));
            }
        }
        return new Column(values, type.endsWith("float4"));
    }

    static List<JsonNode> ofDuckDb(Connection duckDb, String from, int index) throws SQLException {
        String column = "#" + (index + 1);
        try (PreparedStatement all = duckDb.prepareStatement("SELECT * FROM " + from)) {
            String type = all.getMetaData().getColumnTypeName(index + 1);
            column = type.startsWith("TIME") || type.equals("DATE") ? "epoch_us(" + column + ")" : column;
        }
        List<JsonNode> values = new ArrayList<>();
        try (Statement statement = duckDb.createStatement();
                ResultSet rows = statement.executeQuery("SELECT " + column + " FROM " + from)) {
            while (rows.next()) {
                values.add(node(rows.getObject(1)));
            }
        }
        return values;
    }

    static JsonNode bytes(byte[] bytes) {
        return JSON.valueToTree("\\x" + HexFormat.of().formatHex(bytes));
    }

    private static JsonNode node(Object value) throws SQLException {
        if (value instanceof Array array) {
            ArrayNode list = JSON.createArrayNode();
            for (Object element : (Object[]) array.getArray()) {
                list.add(node(element));
            }
            return list;
        } else if (value instanceof DuckDBStruct struct) {
            return node(struct.getMap());
        } else if (value instanceof Map<?, ?> map) {
            ObjectNode object = JSON.createObjectNode();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                object.set(String.valueOf(entry.getKey()), node(entry.getValue()));
            }
            return object;
        } else if (value instanceof Blob blob) {
            return bytes(blob.getBytes(1, (int) blob.length()));
        } else if (value instanceof java.sql.Timestamp timestamp) {
            return JSON.valueToTree(timestamp
                    .toLocalDateTime()
                    .format(java.time.format.DateTimeFormatter.ISO_DATE_TIME)
                    .replace("+", ""));
        } else if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            return !Double.isFinite(number)
                    ? JSON.valueToTree(Double.toString(number))
                    : value instanceof Float single
                            ? JSON.getNodeFactory().numberNode(single)
                            : JSON.getNodeFactory().numberNode(number);
        }
        return value == null ? JSON.nullNode() : JSON.valueToTree(value);
    }
}
