package io.colonnade.tests.fuzz;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/** The text form of every type, and the small languages inside strings. The first byte picks which. */
final class LiteralsTarget implements Target {
    /** Each form, with a text that it reads. A second parameter takes what follows a line break. */
    private static final String[][] FORMS = {
        {"?::boolean", "yes"},
        {"?::smallint", " -12 "},
        {"?::bigint", "+9223372036854775807"},
        {"?::oid", "23"},
        {"?::numeric", "-1.50e3"},
        {"?::numeric(6,2)", ".125"},
        {"?::real", "-Infinity"},
        {"?::float8", "1.5e-300"},
        {"?::char(3)", "é  "},
        {"?::bytea", "\\x00ff"},
        {"?::bytea", "a\\134\\\\"},
        {"?::uuid", "{a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11}"},
        {"?::date", "March 15, 0044 BC"},
        {"?::date", "20240229"},
        {"?::time(2)", "1:45:06.789 pm"},
        {"?::timestamp", "2024-01-31T12:00:00.5"},
        {"?::timestamptz", "2024-03-31 02:30 Europe/Berlin"},
        {"?::timestamptz(0)", "1/8/1999 04:05:06-08:30"},
        {"?::interval", "-1 year 2.5 mons +3 days 04:05:06.7 ago"},
        {"?::interval day to minute", "P1Y2M3DT4H5M6.5S"},
        {"?::json", "{\"a\": [1e2, \"\\u00e9\", null]}"},
        {"?::jsonb #> ?::text[]", "{\"a\": [1e2, true]}\n{a,-1}"},
        {"?::int[]", "{1, NULL,\"2\"}"},
        {"?::text[]", "[1:2]={\"a\\\"\",b c}"},
        {"?::regclass", "pg_catalog.\"pg_class\""},
        {"timestamp '2024-01-01' at time zone ?::text", "UTC+3:30"},
        {"to_timestamp(?, ?)", "2024-02-29 01:02:03.456 PM +02\nYYYY-MM-DD HH12:MI:SS.MS AM TZH"},
        {"to_date(?, ?)", "2024 09 4 Feb\nIYYY IW ID Mon"},
        {"to_number(?, ?)", "-1,234.50\nS9G999D99"},
        {"to_char(timestamptz '2024-02-29 13:00', ?)", "FMDay, DDth \"of\" Month Y,YYY TZ"},
        {"to_char(-1234.5, ?)", "FM9,999.00PR"},
        {"format(?, 1, 'a', null)", "%2$-5s %I %L %*s"},
        {"?::text like ?::text", "abc\na_%\\%"},
        {"?::text similar to ?::text", "abc\n(a|b)+[c-d]_%{1,2}"},
        {"regexp_replace(?, ?, '\\1\\&', 'g')", "abc\n(?i)^(a|[[:alpha:]]){1,2}?\\w\\y$"},
        {"decode(?, 'base64')", "YWI="},
        {"decode(?, 'escape')", "a\\000"},
    };

    private final Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:");

    LiteralsTarget() throws SQLException {}

    @Override
    public List<byte[]> seeds() {
        return IntStream.range(0, FORMS.length)
                .mapToObj(form -> ((char) form + FORMS[form][1]).getBytes(StandardCharsets.UTF_8))
                .toList();
    }

    @Override
    public void read(byte[] input, Path folder) throws SQLException {
        if (input.length > 0) {
            read(
                    FORMS[(input[0] & 0xFF) % FORMS.length][0],
                    new String(input, 1, input.length - 1, StandardCharsets.UTF_8));
        }
    }

    private void read(String form, String text) throws SQLException {
        int count = form.length() - form.replace("?", "").length();
        String[] texts = text.split("\n", count);
        try (PreparedStatement statement = connection.prepareStatement("select " + form)) {
            statement.setQueryTimeout(1);
            for (int i = 0; i < count; i++) {
                statement.setString(i + 1, texts[Math.min(i, texts.length - 1)]);
            }
            ResultSet row = statement.executeQuery();
            row.next();
            row.getString(1);
            row.getObject(1);
        }
    }
}
