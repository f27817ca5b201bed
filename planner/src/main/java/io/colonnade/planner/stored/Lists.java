package io.colonnade.planner.stored;

import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.ByteWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A list is its length and then its items. */
final class Lists {
    private Lists() {}

    static <T> void write(Collection<T> items, ByteWriter out, Consumer<T> writer) {
        out.number(items.size());
        items.forEach(writer);
    }

    static void writeNumbers(Collection<Integer> numbers, ByteWriter out) {
        write(numbers, out, number -> out.number(number));
    }

    static <T> List<T> read(ByteReader in, Supplier<T> reader) {
        List<T> items = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            items.add(reader.get());
        }
        return List.copyOf(items);
    }
}
