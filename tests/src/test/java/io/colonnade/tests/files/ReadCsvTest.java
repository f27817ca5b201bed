package io.colonnade.tests.files;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class ReadCsvTest extends FolderCase {
    private static final String CLEAN = """
            day,item,price,count
            2024-01-05,"tea, green",1.50,3
            2024-01-31,café,-12.25,
            2024-02-29,rice,1000.00,7
            """;
    private static final String ROWS =
            "2024-01-05|tea, green|1.50|3 2024-01-31|café|-12.25|NULL 2024-02-29|rice|1000.00|7";
    private static final String QUERY = "SELECT * FROM 'a.csv'";

    private String read(String text, String options) throws IOException {
        write("a.csv", text);
        return ask("SELECT * FROM read_csv('a.csv'" + options + ")");
    }

    private static String dated(String first, String second, String third) {
        return CLEAN.replace("2024-01-05", first).replace("2024-01-31", second).replace("2024-02-29", third);
    }

    @Test
    void savedFormsReadAsTheCleanFileDoes() throws Exception {
        String semicolons = CLEAN.replace(',', ';').replace("tea; ", "tea, ");
        for (String text : List.of(
                CLEAN,
                "\uFEFF" + CLEAN,
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace('\n', '\r'),
                CLEAN.strip(),
                semicolons,
                semicolons.replace('.', ','),
                semicolons.replace('.', ',').replace("1000", "1.000"),
                CLEAN.replace("1000.00", "\"1,000.00\""),
                semicolons.replace(';', '\t'),
                "sep=;\n" + semicolons,
                "Sales, 2024\n\n" + CLEAN,
                "Sales,,,\nExported,2024-03-01,,\n,,,\n" + CLEAN,
                CLEAN.replace("3\n", "3\n\n  \n,,,\n") + ",,,\n",
                CLEAN.replace("\n", ",\n"),
                CLEAN.replace(",", ", ").replace(",  ", ", "),
                dated("5/1/2024", "31/1/2024", "29/2/2024"),
                dated("1/5/2024", "1/31/2024", "2/29/2024"),
                dated("05.01.2024", "31.01.2024", "29.02.2024"),
                dated("2024/01/05", "2024/1/31", "2024/02/29"),
                dated("5 Jan 2024", "31-jan-2024", "\"February 29, 2024\""))) {
            assertEquals(ROWS, read(text, ""), text);
            assertEquals("day date, item text, price numeric, count int8", describe(QUERY), text);
        }
        Files.writeString(folder.resolve("a.csv"), CLEAN, StandardCharsets.UTF_16);
        assertEquals(ROWS, ask(QUERY));
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("b.CSV.gz")))) {
            out.write(CLEAN.getBytes(StandardCharsets.UTF_8));
        }
        assertEquals(ROWS, ask("SELECT * FROM 'b.CSV.gz'"));
    }

    @Test
    void typesKeepEveryValue() throws Exception {
        assertEquals(
                "007|+4917|12345678901234567890|1.5|0.30000000000000004|true|2024-01-01 00:00:00|10:00:00|1.2.10|1,2"
                        + " 12|+331|1|2|NaN|false|2024-01-02 15:04:00|23:59:59.5|1.3.11|3,4",
                read("""
                        a,b,c,d,e,f,g,h,i,j
                        007,+4917,12345678901234567890,1.5,0.30000000000000004,TRUE,2024-01-01,10:00:00,1.2.10,"1,2"
                        12,+331,1,2,NaN,false,2024-01-02 3:04 PM,23:59:59.5,1.3.11,"3,4"
                        """, ""));
        assertEquals(
                "a text, b text, c numeric, d numeric, e float8, f bool, g timestamp, h time, i text, j text",
                describe(QUERY));
        run("SET TIME ZONE 'UTC'");
        assertEquals("2024-01-01 10:00:00+00", read("at\n2024-01-01T12:00:00+02:00\n", ""));
    }

    @Test
    void headersAreFoundAndNamed() throws Exception {
        assertEquals("1|a 2|b", read("1,a\n2,b\n", ""));
        assertEquals("column1 int8, column2 text", describe(QUERY));
        assertEquals("Peru|5|6", read("country,2019,2020\nPeru,5,6\n", ""));
        assertEquals("", read("a,b\n", ""));
        assertEquals("0|1|2", read(",Size,Size\n0,1,2\n", ""));
        assertEquals("column1 int8, Size int8, Size_2 int8", describe(QUERY));
        assertEquals("1|1|2", ask("WITH t AS (SELECT * FROM 'a.csv') SELECT size, \"Size\", t.SIZE_2 FROM t"));
    }

    @Test
    void doubtsNameTheirPlaceAndTheOptionThatSettlesThem() throws Exception {
        write("a.csv", "n,day\n1,01/01/2024\n2,01/02/2024\n");
        assertFails(QUERY, "line 3, column day", "date_order");
        assertEquals("1 2", ask("SELECT n FROM 'a.csv'"));
        assertEquals("2024-02-01", ask("SELECT max(day) FROM read_csv('a.csv', date_order => 'dmy')"));
        write("a.csv", "ann,,\nbob,x,y\ncid,z,w\n");
        assertFails(QUERY, "line 2", "skip => 0");
        write("a.csv", "a;b\nx;1.234\n");
        assertFails(QUERY, "line 2, column b", "decimal");
        assertEquals("x|1234", ask("SELECT * FROM read_csv('a.csv', decimal = ',')"));
        write("a.csv", CLEAN + "Total,,989.25,10\n");
        assertFails(QUERY, "line 5", "totals");
        assertEquals(ROWS, ask("SELECT * FROM read_csv('a.csv', totals => 'skip')"));
        write("a.csv", CLEAN.replace("count\n", "count\n,,EUR,pieces\n"));
        assertFails(QUERY, "line 2", "header_rows");
        assertEquals(ROWS, ask("SELECT * FROM read_csv('a.csv', header_rows => 2)"));
        Files.writeString(folder.resolve("a.csv"), CLEAN, StandardCharsets.ISO_8859_1);
        assertFails(QUERY, "line 3, column item", "encoding");
        assertEquals(ROWS, ask("SELECT * FROM read_csv('a.csv', encoding => 'latin1')"));
    }

    @Test
    void badFilesNameTheirLine() throws Exception {
        write("a.csv", CLEAN + "2024-03-01,x\n");
        assertFails(QUERY, "line 5, column price", "null_padding");
        assertEquals(ROWS + " 2024-03-01|x|NULL|NULL", ask("SELECT * FROM read_csv('a.csv', null_padding => true)"));
        write("a.csv", CLEAN + "2024-03-01,x,1,2,3\n");
        assertFails(QUERY, "line 5", "more fields");
        write("a.csv", CLEAN + "2024-03-01,\"x,1,2\n2024-03-02,y,1,2\n");
        assertFails(QUERY, "line 5", "unterminated");
        write("a.csv", CLEAN + "2024-03-01,\"x\" y,1,2\n");
        assertFails(QUERY, "line 5", "closing quote");
        assertEquals("22P04", read("", ""));
        assertEquals("42601", read(CLEAN, ", colour => 'red'"));
        assertEquals("42703", read(CLEAN, ", types => 'colour text'"));
    }

    @Test
    void optionsOverrideTheGuess() throws Exception {
        assertEquals(
                "7|1.5|{1,2}",
                read("a,b c,d\n007,1.46,\"{1,2}\"\n", ", types => 'a int, \"b c\" numeric(3, 1), d int[]'"));
        assertEquals("1| x ", read("a,b\n1, x \n", ", trim => false"));
        assertEquals("\"a|1", read("x,y\n\"a,1\n", ", quote => ''"));
        assertEquals(
                "a|b 1|(empty)",
                read("junk\na:b\n1:\"\"\n", ", skip => 1, header => false, delimiter => ':', all_text => true"));
        assertEquals("1 2 NULL 3", read("n\n1\n2\nNA\n3\n", ", nullstr => 'NA'"));
        try (Statement statement = connection.createStatement()) {
            statement.execute(QUERY);
            assertTrue(statement.getWarnings().getMessage().contains("line 4, column n"));
        }
    }

    @Test
    void aLateMisfitIsRefusedAndNeverChanged() throws Exception {
        String row = "1,2.50," + "x".repeat(1000) + "\n";
        for (String late : List.of("1.5,2.50", "007,2.50", "1,2.505")) {
            write("a.csv", "n,price,filler\n" + row.repeat(18_000) + late + ",x\n");
            assertFails(
                    "CREATE TABLE t AS " + QUERY,
                    "line 18002, column " + (late.startsWith("1,") ? "price" : "n"),
                    "scan_all");
        }
        assertEquals("2.505", ask("SELECT max(price) FROM read_csv('a.csv', scan_all => true)"));
    }

    @Test
    void aQuotedCarriageReturnEndsNoRow() throws Exception {
        write("a.csv", "a,b\n1,2\n3,\"x\r\"\n\"4\",y\n");
        assertEquals("1|1 3|2 4|1", ask("SELECT a, length(b) FROM 'a.csv'"));
    }

    @Test
    void copyLetsAQuoteOpenAndCloseAnywhere() throws Exception {
        String text = "\"a\"b,c\"d,\"\"\"e\nf\" \",\n";
        write("a.csv", text + "g,h\"\n");
        run("CREATE TABLE t (a text, b text)");
        assertFails("COPY t FROM 'a.csv' CSV", "unterminated", "line 3");
        write("a.csv", text);
        run("COPY t FROM 'a.csv' CSV");
        assertEquals("ab|cd,\"e f |NULL", ask("TABLE t"));
    }

    @Test
    void chunksWithoutQuotesEndAtAnyKindOfLineEnd() throws Exception {
        Random random = new Random(1);
        StringBuilder file = new StringBuilder();
        int rows = 200_000;
        for (int row = 1; row <= rows; row++) {
            file.append(row)
                    .append(row % 3 == 0 ? "," : ",é")
                    .append(row == rows ? "" : List.of("\n", "\r\n", "\r").get(random.nextInt(3)));
        }
        write("a.csv", file.toString());
        run("CREATE TABLE t (place serial, n int, text text); COPY t (n, text) FROM 'a.csv' CSV");
        assertEquals(rows + "|133334", ask("SELECT count(*), count(text) FROM t WHERE place = n"));
        write("a.csv", file + "\n1,2,3");
        assertFails(QUERY, "line " + (rows + 1));
    }

    @Test
    void chunksKeepQuotedLineBreaksAndTheOrderOfRows() throws Exception {
        Random random = new Random(1);
        List<String> parts = List.of("\n", "\r\n", "\"", ",", "1,\"x\"\n", "é", "plain text ");
        StringBuilder file = new StringBuilder("n,size,text\r\n");
        long length = 0;
        int rows = 40_000;
        for (int row = 1; row <= rows; row++) {
            StringBuilder text = new StringBuilder();
            random.ints(row == 777 ? 400_000 : random.nextInt(20), 0, parts.size())
                    .forEach(part -> text.append(parts.get(part)));
            length += text.length();
            file.append(row)
                    .append(",5,\"")
                    .append(text.toString().replace("\"", "\"\""))
                    .append("\"\r\n");
        }
        write("a.csv", file.toString());
        run(
                "CREATE TABLE t (place serial, n int, size text, text text); COPY t (n, size, text) FROM 'a.csv' CSV HEADER");
        String expected = rows + "|" + length;
        assertEquals(expected, ask("SELECT count(*), sum(length(text)) FROM t WHERE place = n"));
        run("COPY (SELECT n, text FROM t) TO 'b.csv.gz'");
        assertEquals(expected, ask("SELECT count(*), sum(length(text)) FROM 'b.csv.gz' b JOIN t USING (n, text)"));
        // An inch mark opens no quoted field.
        write("a.csv", file.toString().replace(",5,", ",5\" disk,"));
        assertEquals(expected, ask("SELECT count(*), sum(length(text)) FROM 'a.csv' WHERE size = '5\" disk'"));
        write("a.csv", file + "x,5,y\n");
        assertFails(
                "COPY t (n, size, text) FROM 'a.csv' CSV HEADER",
                "line " + (file.toString().lines().count() + 1) + ", column n");
    }
}
