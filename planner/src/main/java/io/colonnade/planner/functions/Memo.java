package io.colonnade.planner.functions;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Remembers what was made from the texts lately seen, such as patterns, which seldom change from row to row. */
public final class Memo<K, V> {
    private static final int MOST_CHARACTERS = 1 << 15;
    private static final int ENTRY_OVERHEAD = 100;

    private final Map<K, V> known = new ConcurrentHashMap<>();
    private final AtomicInteger characters = new AtomicInteger();
    private final Function<K, V> maker;

    public Memo(Function<K, V> maker) {
        this.maker = maker;
    }

    public V get(K key) {
        V value = known.get(key);
        if (value == null) {
            int size = ENTRY_OVERHEAD + key.toString().length();
            if (characters.addAndGet(size) > MOST_CHARACTERS) {
                known.clear();
                characters.set(size);
            }
            value = maker.apply(key);
            known.put(key, value);
        }
        return value;
    }
}
