package io.colonnade.tests.fuzz;

import static org.junit.jupiter.api.Assertions.assertNotEquals;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.parse.Parser;
import io.colonnade.planner.syntax.ParsedStatement;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The tokenizer, the readers and the conversion of JSqlParser's trees. */
final class ParserTarget implements Target {
    private static final int LONGEST_SEED = 300;

    /** One statement for each word that the SQL scripts use. */
    @Override
    public List<byte[]> seeds() throws Exception {
        List<byte[]> seeds = new ArrayList<>();
        Set<String> words = new HashSet<>();
        try (Stream<Path> files =
                Files.walk(Path.of(Target.class.getResource("/sql").toURI()))) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                for (String record : Files.readString(file).split("\n\n", -1)) {
                    String sql = record.substring(record.indexOf('\n') + 1).split("\n----", -1)[0];
                    if (sql.length() < LONGEST_SEED && words.addAll(List.of(sql.split("[^A-Z:<>=~@{]+", -1)))) {
                        seeds.add(sql.getBytes(StandardCharsets.UTF_8));
                    }
                }
            }
        }
        seeds.add("select {fn left(E'\\u0041\\n', ?)}, {d '2020-01-01'}, $a$x$a$, U&'\\0041', x'1f' /* /* */ */"
                .getBytes(StandardCharsets.UTF_8));
        seeds.add(("select " + "(".repeat(17) + "a" + " or b)".repeat(17)).getBytes(StandardCharsets.UTF_8));
        return seeds;
    }

    @Override
    public void read(byte[] input, Path folder) {
        String text = new String(input, StandardCharsets.UTF_8);
        Parser.split(Parser.withoutMarkers(text));
        try {
            // Long statements take short cuts, which small inputs would never reach.
            boolean padded = input.length % 16 == 0 && text.regionMatches(true, 0, "select ", 0, 7);
            for (ParsedStatement statement :
                    Parser.parse(padded ? "select f(" + "0,".repeat(1000) + "0)," + text.substring(7) : text)) {
                statement.offsetOf(1);
            }
        } catch (SqlError e) {
            assertNotEquals(SqlState.INTERNAL_ERROR, e.state());
        }
    }
}
