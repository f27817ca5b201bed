package io.colonnade.tests.functions;

import io.colonnade.planner.types.Polymorphic;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.describe.Quoting;
import java.util.List;
import java.util.UUID;

/** Ordinary and awkward values of each type, as SQL. */
final class Samples {
    private Samples() {}

    static List<String> of(SqlType type) {
        if (type == Polymorphic.ARRAY) {
            return of(Types.arrayOf(Types.INTEGER));
        }
        if (type == Polymorphic.RECORD) {
            return List.of("ROW(1.50, 'a'::text)", "ROW(NULL::date, ARRAY[true])");
        }
        if (type == Polymorphic.ENUM) {
            return List.of("'sad'::mood", "'glad'::mood");
        }
        if (type == Polymorphic.ELEMENT) {
            return List.of("1", "2", "7", "NULL::integer");
        }
        if (type instanceof Polymorphic) {
            return List.of(
                    "1",
                    "1.50",
                    "true",
                    "'a''\"b'::text",
                    "NULL::integer",
                    "'2024-02-29 10:00:00.5'::timestamptz",
                    "'x'::char(3)",
                    "1e20::float8",
                    "'{\"a\":1}'::jsonb");
        }
        return texts(type).stream()
                .map(text -> Quoting.literal(text) + "::" + (type.id() == TypeId.CHAR ? "char(5)" : type.name()))
                .toList();
    }

    static List<String> texts(SqlType type) {
        return switch (type.id()) {
            case BOOLEAN -> List.of("true", "false");
            case SMALLINT -> List.of("0", "1", "-3", "7", "32767", "-32768");
            case INTEGER -> List.of("0", "1", "2", "-1", "3", "12", "-7", "2024");
            case BIGINT -> List.of("0", "1", "-1", "10", "3000000000", "9223372036854775807", "-9223372036854775808");
            case OID -> List.of("23", "1043");
            case NUMERIC ->
                List.of(
                        "0",
                        "0.00",
                        "1",
                        "2",
                        "0.5",
                        "-2.50",
                        "1.0001",
                        "0.000123",
                        "10",
                        "1234.5678",
                        "99999.995",
                        "-123456789012345678901.25");
            case REAL -> List.of("0", "1.5", "-2.5", "0.1", "16777216", "3e38", "1e-30", "NaN", "Infinity");
            case DOUBLE ->
                List.of(
                        "0",
                        "-0",
                        "1",
                        "2.5",
                        "-3.5",
                        "0.1",
                        "12345.678",
                        "1e15",
                        "1e300",
                        "1e-300",
                        "NaN",
                        "-Infinity");
            case TEXT, VARCHAR, CHAR ->
                List.of(
                        "",
                        "a",
                        "b",
                        " Ab c ",
                        "a,b",
                        "é😀É",
                        "%b_",
                        "1",
                        "year",
                        "day",
                        "second",
                        "epoch",
                        "week",
                        "Europe/Berlin",
                        "hex");
            case BYTEA -> List.of("", "a", "\\x00ff5c41");
            case DATE -> List.of("1970-01-01", "2024-02-29", "2021-01-03", "2000-12-31", "0044-03-15 BC", "infinity");
            case TIME -> List.of("00:00", "13:45:06.789", "23:59:59.999999", "24:00");
            case TIMESTAMP, TIMESTAMPTZ ->
                List.of(
                        "1969-12-31 23:59:59.5",
                        "2024-01-31 12:00",
                        "2024-03-31 02:30",
                        "2023-10-29 02:30:07.123456",
                        "2001-01-01",
                        "-infinity");
            case INTERVAL ->
                List.of(
                        "0",
                        "1 day",
                        "1 mon",
                        "-1 year -2 mons +3 days -04:05:06.7",
                        "36 hours",
                        "45 days -1 sec",
                        "1 mon -1 hour",
                        "00:15");
            case UUID -> List.of("a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11");
            case JSON, JSONB ->
                List.of(
                        "{}",
                        "[]",
                        "null",
                        "1.50",
                        "true",
                        "\"a\"",
                        "[1, \"a\",[2] ,null]",
                        "{\"b\": {\"a\":null , \"1\":[1e2]}, \"a\": \"é\\n\", \"aa\":false}",
                        "{\"a\":1,\"a\":2}",
                        " { \"\\u0061\" : [ \"]\\\"\" , {\"b\":\"}\"} ] , \"\" : null } ",
                        " \"a\" ");
            case ARRAY ->
                type.element().id().isNumber()
                        ? List.of("{}", "{1}", "{2,NULL,1,2}")
                        : List.of("{}", "{a}", "{1}", "{b,a}", "{b,1,0}", "{-1}", "{\"x y\",NULL}");
            default -> List.of();
        };
    }
}
