package io.colonnade.planner.types;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.resource.Cancellation;
import io.colonnade.resource.Heap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes JSON. A document is always text, which functions take apart one level at a time; the parts of a
 * {@code jsonb} document are in its canonical form too.
 */
public final class Json {
    /** The kinds of value, in the order in which {@code jsonb} sorts them. */
    public enum Shape {
        NULL,
        STRING,
        NUMBER,
        BOOLEAN,
        ARRAY,
        OBJECT
    }
    /** A member of an object, or an element of an array with an empty key. */
    public record Member(String key, String json) {}

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            // The default keeps buffers in the host's threads, and through them this library's class loader.
            .recyclerPool(JsonRecyclerPools.newBoundedPool(Runtime.getRuntime().availableProcessors()))
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(500)
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxNumberLength(NumericType.MAX_WHOLE_DIGITS)
                    .build())
            .build();

    /** Shorter keys come first. */
    private static final Comparator<String> KEY_ORDER = Comparator.<String>comparingInt(
                    key -> key.getBytes(StandardCharsets.UTF_8).length)
            .thenComparing(TextType::compareText);

    private interface Reading<T> {
        T read(JsonParser parser) throws IOException;
    }

    private Json() {}

    private static <T> T read(String json, Reading<T> reading) {
        Heap.requireValue(json.length());
        try (JsonParser parser = FACTORY.createParser(json)) {
            if (parser.nextToken() == null) {
                throw malformed("The input string ended unexpectedly.");
            }
            T result = reading.read(parser);
            if (parser.nextToken() != null) {
                throw malformed("Expected end of input.");
            }
            return result;
        } catch (StreamConstraintsException e) {
            throw new SqlError(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "JSON value is nested too deeply or has too long a number", e);
        } catch (JsonProcessingException e) {
            throw malformed("The fault is at character " + (e.getLocation().getCharOffset() + 1) + ".");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static SqlError malformed(String detail) {
        return new SqlError(SqlState.INVALID_TEXT_REPRESENTATION, "invalid input syntax for type json")
                .withDetail(detail);
    }
    /** Returns the text, if it is one JSON value. */
    static String checked(String json) {
        return read(json, parser -> {
            parser.skipChildren();
            return json;
        });
    }
    /** The form that jsonb keeps: sorted keys, the last of equal ones, plain numbers and regular spacing. */
    public static String canonical(String json) {
        return read(json, Json::readCanonical);
    }

    private static String readCanonical(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (!token.isStructStart()) {
            return token == JsonToken.VALUE_STRING
                    ? quote(storable(parser.getText()))
                    : token == JsonToken.VALUE_NUMBER_FLOAT || parser.getText().equals("-0")
                            ? ((BigDecimal) Types.NUMERIC.parse(parser.getText(), TimeContext.UTC)).toPlainString()
                            : parser.getText();
        }
        List<Member> members = new ArrayList<>();
        long length = 0;
        while (!parser.nextValue().isStructEnd()) {
            Cancellation.poll();
            Member member = new Member(
                    token == JsonToken.START_OBJECT ? storable(parser.currentName()) : "", readCanonical(parser));
            members.add(member);
            // A number's exponent is spelled out, so the result can be far longer than the text.
            length += member.json().length();
            Heap.requireValue(length);
        }
        return token == JsonToken.START_OBJECT ? object(members) : array(members);
    }

    private static String storable(String text) {
        if (text.indexOf(0) >= 0) {
            throw new SqlError(SqlState.UNTRANSLATABLE_CHARACTER, "unsupported Unicode escape sequence")
                    .withDetail("\\u0000 cannot be converted to text.");
        }
        if (text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
            throw malformed("Unicode surrogates must come in pairs.");
        }
        return text;
    }
    /** A canonical object of canonical members. */
    public static String object(List<Member> members) {
        Map<String, String> sorted = new TreeMap<>(KEY_ORDER);
        members.forEach(member -> sorted.put(member.key(), member.json()));
        StringJoiner out = new StringJoiner(", ", "{", "}");
        sorted.forEach((key, json) -> out.add(quote(key) + ": " + json));
        return out.toString();
    }

    public static String array(List<Member> elements) {
        return elements.stream().map(Member::json).collect(Collectors.joining(", ", "[", "]"));
    }

    public static Shape shape(String json) {
        return switch (json.stripLeading().charAt(0)) {
            case '{' -> Shape.OBJECT;
            case '[' -> Shape.ARRAY;
            case '"' -> Shape.STRING;
            case 't', 'f' -> Shape.BOOLEAN;
            case 'n' -> Shape.NULL;
            default -> Shape.NUMBER;
        };
    }

    public static boolean isScalar(String json) {
        return shape(json).compareTo(Shape.ARRAY) < 0;
    }
    /** The parts of an object or array, each exactly as it is written there; none for a scalar. */
    public static List<Member> members(String json) {
        List<Member> members = new ArrayList<>();
        JsonCursor cursor = JsonCursor.of(json);
        boolean keyed = cursor.isObject();
        for (boolean more = cursor.enter(); more; more = cursor.next(keyed)) {
            Cancellation.poll();
            members.add(new Member(keyed ? cursor.key() : "", cursor.json()));
        }
        return members;
    }
    /** A value as SQL text: a string without its quotes, and null as NULL. */
    public static @Nullable String text(String json) {
        if (shape(json) != Shape.STRING) {
            return shape(json) == Shape.NULL ? null : json;
        }
        return json.indexOf('\\') >= 0
                ? storable(read(json, JsonParser::getText))
                : json.substring(json.indexOf('"') + 1, json.lastIndexOf('"'));
    }

    public static String quote(String text) {
        StringBuilder out = new StringBuilder(text.length() + 2).append('"');
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            int special = "\"\\\b\f\n\r\t".indexOf(next);
            if (special >= 0) {
                out.append('\\').append("\"\\bfnrt".charAt(special));
            } else if (next < ' ') {
                out.append("\\u").append(HexFormat.of().toHexDigits(next));
            } else {
                out.append(next);
            }
        }
        return out.append('"').toString();
    }
    /** Orders jsonb values by kind, then size, then parts. An empty array at the top is least of all. */
    static void writeSortKey(String json, boolean top, ByteArrayOutputStream out) {
        Shape shape = shape(json);
        out.write(top && json.equals("[]") ? 0 : shape.ordinal() + 1);
        switch (shape) {
            case NUMBER -> SortKeys.write(new BigDecimal(json), out);
            case STRING, BOOLEAN, NULL -> Types.TEXT.writeSortKey(String.valueOf(text(json)), out);
            case ARRAY, OBJECT -> {
                List<Member> members = members(json);
                SortKeys.write(members.size(), out);
                for (Member member : members) {
                    Types.TEXT.writeSortKey(member.key(), out);
                    writeSortKey(member.json(), false, out);
                }
            }
        }
    }
}
