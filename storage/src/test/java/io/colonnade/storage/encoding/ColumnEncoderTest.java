package io.colonnade.storage.encoding;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongBitmap;
import io.colonnade.storage.vector.LongRange;
import io.colonnade.storage.vector.LongTest;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class ColumnEncoderTest {
    private static final long[] EXTREMES = {
        Long.MIN_VALUE, Long.MIN_VALUE + 1, -1, 0, 1, Long.MAX_VALUE - 1, Long.MAX_VALUE
    };

    private static Vector vector(Kind kind, int rows, IntFunction<Object> value) {
        VectorBuilder builder = VectorBuilder.of(kind, 0);
        for (int row = 0; row < rows; row++) {
            builder.append(value.apply(row));
        }
        return builder.view();
    }

    private static byte[] text(String value) {
        return value.getBytes(StandardCharsets.UTF_8);
    }

    @Test
    void fourStringsTakeTwoBitsARow() {
        String[] seasons = {"spring", "summer", "autumn", "winter"};
        ColumnEncoder encoder = new ColumnEncoder();
        ColumnChunk chunk = encoder.seal(vector(Kind.BYTES, 65_536, row -> text(seasons[row * 7 % 4])));
        assertEquals(2, chunk.bitsPerRow());
        assertEquals(4, encoder.symbolCount());
        assertEquals(65_536 / 4 + 8, chunk.footprint());
    }

    @Test
    void aRunningKeyTakesNoBits() {
        ColumnChunk chunk = new ColumnEncoder().seal(vector(Kind.LONG, 65_536, row -> 1_000_000L + row));
        assertEquals(0, chunk.bitsPerRow());
        assertEquals(RowOrder.STRICTLY_ASCENDING, chunk.order());
    }

    @Test
    void wholeSecondsDropTheirDeadDigits() {
        ColumnChunk chunk = new ColumnEncoder()
                .seal(vector(Kind.LONG, 60_000, row -> (1_700_000_000L + row * 7919L % 60_000) * 1_000_000));
        assertEquals(16, chunk.bitsPerRow());
    }

    @Test
    void aCodeMeansTheSameInEverySegmentAndAForkExtendsPrivately() {
        ColumnEncoder origin = new ColumnEncoder();
        ColumnChunk first = origin.seal(vector(Kind.BYTES, 100, row -> text(row % 2 == 0 ? "oak" : "elm")));
        ColumnEncoder fork = origin.fork();
        ColumnChunk second = origin.seal(vector(Kind.BYTES, 100, row -> text(row % 2 == 0 ? "elm" : "ash")));
        ColumnChunk forked = fork.seal(vector(Kind.BYTES, 100, row -> text("yew")));
        assertSame(
                first.read(0, 2, new Scratch()).entries(),
                second.read(0, 2, new Scratch()).entries());
        assertEquals(
                first.read(0, 2, new Scratch()).entryOf(1),
                second.read(0, 2, new Scratch()).entryOf(0));
        assertArrayEquals(text("yew"), (byte[]) forked.get(5));
        assertEquals(3, origin.symbolCount());
    }

    @Test
    void everyEncodingReturnsWhatWasPutIn() {
        Random random = new Random(2);
        Set<String> encodings = new TreeSet<>();
        for (int round = 0; round < 1500; round++) {
            int rows = 1 + random.nextInt(random.nextBoolean() ? 20 : 700);
            Kind kind = round % 4 == 0 ? Kind.BYTES : Kind.LONG;
            IntFunction<Object> value = kind == Kind.BYTES ? randomText(random) : randomNumbers(random, round / 4 % 65);
            int nullPercent = new int[] {0, 0, 10, 90, 100}[random.nextInt(5)];
            Vector values = vector(kind, rows, row -> random.nextInt(100) < nullPercent ? null : value.apply(row));
            ColumnChunk chunk = new ColumnEncoder().seal(values);
            encodings.add(chunk.kind() + " " + chunk.encoding());
            assertReadsBack(values, chunk, random);
            if (chunk.kind() == Kind.LONG) {
                assertPackedTestsAgree((LongVector) values, chunk, random);
            }
        }
        assertEquals(
                Set.of(
                        "BYTES phrases",
                        "BYTES plain",
                        "BYTES symbols",
                        "LONG base and step",
                        "LONG base, slope and step",
                        "LONG plain",
                        "LONG value list",
                        "OBJECT plain"),
                encodings);
    }

    private static IntFunction<Object> randomNumbers(Random random, int width) {
        long base = random.nextBoolean() ? random.nextLong() : EXTREMES[random.nextInt(EXTREMES.length)];
        long slope = random.nextBoolean() ? 0 : random.nextLong() >> random.nextInt(64);
        long step = random.nextBoolean() ? 1 : 1 + random.nextInt(1000);
        return switch (random.nextInt(8)) {
            case 0 -> row -> EXTREMES[random.nextInt(EXTREMES.length)];
            case 1 -> row -> random.nextInt(9) == 0 ? new BigDecimal("1e30") : (Object) base;
            case 2, 3 -> row -> row * 3L + row % 3L * (width % 2) + (row / 50) * 70L * (width % 3);
            default -> row -> base + slope * row + step * (width == 0 ? 0 : random.nextLong() >>> -width);
        };
    }

    private static IntFunction<Object> randomText(Random random) {
        int symbols = 1 << random.nextInt(14);
        int longest = random.nextBoolean() ? 4 : 40;
        return row -> {
            int symbol = random.nextInt(symbols);
            return text(symbol == 0 ? "" : "é\0𝄞".repeat(symbol % longest) + symbol + (char) symbol);
        };
    }

    private static void assertReadsBack(Vector values, ColumnChunk chunk, Random random) {
        int rows = values.size();
        int from = random.nextBoolean() ? random.nextInt(rows) : random.nextInt(rows) & ~7;
        int[] picks = random.ints(rows, 0, rows).toArray();
        Vector range = chunk.read(from, rows - from, new Scratch());
        Vector gathered = chunk.gather(picks, rows, new Scratch());
        int nulls = 0;
        for (int row = 0; row < rows; row++) {
            Object value = values.get(row);
            assertTrue(Objects.deepEquals(value, chunk.get(row)));
            assertTrue(Objects.deepEquals(values.get(picks[row]), gathered.get(row)));
            assertTrue(row < from || Objects.deepEquals(value, range.get(row - from)));
            assertTrue(!(value instanceof Long number) || (chunk.minimum() <= number && number <= chunk.maximum()));
            nulls += value == null ? 1 : 0;
        }
        assertEquals(nulls, chunk.nullCount());
    }

    private static void assertPackedTestsAgree(LongVector values, ColumnChunk chunk, Random random) {
        long one = values.getLong(random.nextInt(values.size())) + random.nextInt(3) - 1;
        long other = values.getLong(random.nextInt(values.size())) + random.nextInt(3) - 1;
        long low = Math.min(one, other);
        long high = Math.max(one, other);
        List<LongTest> tests = new ArrayList<>(List.of(new LongRange(low, high, random.nextBoolean())));
        if (LongBitmap.suits(low, high, 1000)) {
            LongBitmap bitmap = new LongBitmap(low, high);
            Arrays.stream(values.values())
                    .filter(value -> value >= low && value <= high && random.nextBoolean())
                    .forEach(bitmap::add);
            tests.add(bitmap);
        }
        int from = random.nextInt(values.size()) & ~7;
        int count = values.size() - from;
        for (LongTest test : tests) {
            int[] expected = new int[count];
            int[] actual = new int[count];
            int found = chunk.selectPacked(test, from, count, actual, new Scratch());
            int wanted = test.select(values.slice(from, count).asLongs(new Scratch()), expected);
            assertTrue(found == ColumnChunk.UNTESTED || Arrays.equals(expected, 0, wanted, actual, 0, found));
        }
    }
}
