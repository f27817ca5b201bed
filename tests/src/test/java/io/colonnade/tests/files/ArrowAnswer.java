package io.colonnade.tests.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.colonnade.planner.files.FileColumn;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.planner.types.time.Interval;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;

/** The recorded answer of one of Arrow's integration cases, with each value as {@link Values#ours} gives it. */
final class ArrowAnswer {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Map<String, Long> NANOS =
            Map.of("SECOND", 1_000_000_000L, "MILLISECOND", 1_000_000L, "MICROSECOND", 1000L, "NANOSECOND", 1L);

    private final JsonNode document;

    ArrowAnswer(Path file) throws IOException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            document = Values.JSON.readTree(in);
        }
    }

    /** Throws {@link ArithmeticException} for a value beyond our types' range. */
    List<JsonNode> column(int index) {
        List<JsonNode> values = new ArrayList<>();
        for (JsonNode batch : document.get("batches")) {
            for (int row = 0; row < batch.get("count").asInt(); row++) {
                values.add(value(document.at("/schema/fields/" + index), batch.at("/columns/" + index), row));
            }
        }
        return values;
    }

    int columnCount() {
        return document.at("/schema/fields").size();
    }

    boolean isUnion(int index) {
        return document.at("/schema/fields/" + index + "/type/name").asText().equals("union");
    }

    private JsonNode value(JsonNode field, JsonNode array, int row) {
        if (!field.has("dictionary") || array.at("/VALIDITY/" + row).asInt() == 0) {
            return plain(field, array, row);
        }
        for (JsonNode dictionary : document.get("dictionaries")) {
            if (dictionary.get("id").equals(field.at("/dictionary/id"))) {
                return plain(
                        field,
                        dictionary.at("/data/columns/0"),
                        array.at("/DATA/" + row).asInt());
            }
        }
        throw new AssertionError("no dictionary for " + field);
    }

    private JsonNode plain(JsonNode field, JsonNode array, int row) {
        JsonNode type = field.get("type");
        String name = type.get("name").asText();
        if (name.equals("null") || array.at("/VALIDITY/" + row).asInt(1) == 0) {
            return NODES.nullNode();
        }
        int start = array.at("/OFFSET/" + row).asInt();
        int end = array.at("/OFFSET/" + (row + 1)).asInt();
        int size = type.path("listSize").asInt();
        return switch (name) {
            case "list", "largelist" -> list(field, array, start, end);
            case "listview", "largelistview" ->
                list(field, array, start, start + array.at("/SIZE/" + row).asInt());
            case "fixedsizelist" -> list(field, array, row * size, (row + 1) * size);
            case "struct" -> {
                ObjectNode struct = NODES.objectNode();
                List<String> names = new ArrayList<>();
                field.get("children")
                        .forEach(child -> names.add(child.get("name").asText()));
                FileColumn.distinctNames(names)
                        .forEach(key -> struct.set(key, child(field, array, struct.size(), row)));
                yield struct;
            }
            case "map" -> {
                ObjectNode map = NODES.objectNode();
                for (int at = start; at < end; at++) {
                    map.set(
                            child(field.at("/children/0"), array.at("/children/0"), 0, at)
                                    .asText(),
                            child(field.at("/children/0"), array.at("/children/0"), 1, at));
                }
                yield map;
            }
            case "runendencoded" -> {
                int run = 0;
                while (array.at("/children/0/DATA/" + run).asLong() <= row) {
                    run++;
                }
                yield child(field, array, 1, run);
            }
            case "utf8view", "binaryview" -> view(array, array.at("/VIEWS/" + row), name.equals("utf8view"));
            default -> scalar(field, name, type, array.at("/DATA/" + row));
        };
    }

    private JsonNode child(JsonNode field, JsonNode array, int index, int row) {
        return value(field.at("/children/" + index), array.at("/children/" + index), row);
    }

    private JsonNode list(JsonNode field, JsonNode array, int from, int to) {
        ArrayNode list = NODES.arrayNode();
        IntStream.range(from, to).forEach(at -> list.add(child(field, array, 0, at)));
        return list;
    }

    private static JsonNode view(JsonNode array, JsonNode view, boolean text) {
        if (view.has("INLINED")) {
            return text
                    ? view.get("INLINED")
                    : Values.bytes(HexFormat.of().parseHex(view.get("INLINED").asText()));
        }
        int start = 2 * view.get("OFFSET").asInt();
        byte[] bytes = HexFormat.of()
                .parseHex(
                        array.at("/VARIADIC_DATA_BUFFERS/" + view.get("BUFFER_INDEX"))
                                .asText(),
                        start,
                        start + 2 * view.get("SIZE").asInt());
        return text ? NODES.textNode(new String(bytes, StandardCharsets.UTF_8)) : Values.bytes(bytes);
    }

    private static JsonNode scalar(JsonNode field, String name, JsonNode type, JsonNode data) {
        String unit = type.path("unit").asText();
        return switch (name) {
            case "bool" -> NODES.booleanNode(data.asBoolean());
            case "utf8", "largeutf8" -> data;
            case "int", "floatingpoint" -> NODES.numberNode(new BigDecimal(data.asText()));
            case "decimal" ->
                NODES.numberNode(new BigDecimal(
                        new BigInteger(data.asText()), type.get("scale").asInt()));
            case "binary", "largebinary", "fixedsizebinary" -> {
                byte[] bytes = HexFormat.of().parseHex(data.asText());
                yield field.path("metadata").toString().contains("\"arrow.uuid\"")
                        ? NODES.textNode(Types.UUID.decode(bytes).toString())
                        : Values.bytes(bytes);
            }
            case "date" ->
                NODES.numberNode(
                        unit.equals("DAY")
                                ? data.asLong() * DateTimes.DAY
                                : Math.floorDiv(data.asLong(), 86_400_000) * DateTimes.DAY);
            case "time", "timestamp" -> NODES.numberNode(micros(data, unit, RoundingMode.FLOOR));
            case "duration" -> interval(0, 0, micros(data, unit, RoundingMode.DOWN));
            case "interval" ->
                unit.equals("YEAR_MONTH")
                        ? interval(data.asInt(), 0, 0)
                        : interval(
                                data.path("months").asInt(),
                                data.get("days").asInt(),
                                data.path("milliseconds").asLong() * 1000
                                        + data.path("nanoseconds").asLong() / 1000);
            default -> throw new AssertionError(name);
        };
    }

    private static long micros(JsonNode count, String unit, RoundingMode rounding) {
        return new BigDecimal(count.asText())
                .multiply(BigDecimal.valueOf(NANOS.get(unit), 3))
                .setScale(0, rounding)
                .longValueExact();
    }

    private static JsonNode interval(int months, int days, long micros) {
        // An interval must have a negation.
        return NODES.textNode(new Interval(months, days, -Math.negateExact(micros)).toString());
    }
}
