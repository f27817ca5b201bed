package io.colonnade.storage.index;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class OrderedIndexTest {
    private record Entry(long number, String text, long position) {}

    private static final Comparator<Entry> ORDER =
            Comparator.comparingLong(Entry::number).thenComparing(Entry::text).thenComparingLong(Entry::position);
    private static final long[] EXTREMES = {Long.MIN_VALUE, Long.MAX_VALUE, 0};

    private final KeyEncoder encoder = new KeyEncoder(2, false);

    private Key key(Entry entry) {
        return encoder.encode(
                new Object[] {entry.number, entry.text.getBytes(StandardCharsets.UTF_8)}, 2, entry.position);
    }

    private List<Long> between(OrderedIndex index, long low, long high, boolean descending) {
        Key from = encoder.encode(new Object[] {low}, 1, KeyEncoder.BEFORE);
        Key to = encoder.encode(new Object[] {high}, 1, KeyEncoder.AFTER);
        List<Long> positions = new ArrayList<>();
        for (IndexCursor cursor = new IndexCursor(index, from, to, descending); cursor.next(); ) {
            positions.add(cursor.position());
        }
        return positions;
    }

    private void assertHolds(Set<Entry> model, OrderedIndex index, long low, long high) {
        List<Long> expected = new ArrayList<>(model.stream()
                .filter(entry -> entry.number >= low && entry.number <= high)
                .map(Entry::position)
                .toList());
        assertEquals(expected, between(index, low, high, false));
        Collections.reverse(expected);
        assertEquals(expected, between(index, low, high, true));
    }

    @Test
    void forksMatchASortedSetThroughRandomChanges() {
        Random random = new Random(3);
        List<OrderedIndex> indexes = new ArrayList<>(List.of(new OrderedIndex()));
        List<TreeSet<Entry>> models = new ArrayList<>(List.of(new TreeSet<>(ORDER)));
        long position = 0;
        for (int round = 0; round < 60; round++) {
            int which = random.nextInt(indexes.size());
            OrderedIndex index = indexes.get(which);
            TreeSet<Entry> model = models.get(which);
            for (int i = random.nextInt(6000); i > 0; i--) {
                long number = round % 3 == 0
                        ? position / 4
                        : random.nextInt(50) == 0 ? EXTREMES[random.nextInt(3)] : random.nextInt(900);
                Entry entry = new Entry(number, "\0a".repeat(random.nextInt(3)), position++);
                Entry before = model.lower(entry);
                boolean repeats = before != null && before.number == number && before.text.equals(entry.text);
                assertTrue(index.add(key(entry)) || !repeats);
                model.add(entry);
            }
            int keptPercent = new int[] {0, 10, 90, 100}[random.nextInt(4)];
            for (Entry entry : List.copyOf(model)) {
                if (random.nextInt(100) >= keptPercent) {
                    index.remove(key(entry));
                    model.remove(entry);
                }
            }
            if (round % 10 == 0) {
                indexes.add(index.fork());
                models.add(new TreeSet<>(model));
            }
            assertHolds(model, index, random.nextInt(500), random.nextInt(900));
        }
        for (int i = 0; i < indexes.size(); i++) {
            assertHolds(models.get(i), indexes.get(i), Long.MIN_VALUE, Long.MAX_VALUE);
        }
    }
}
