package io.colonnade.planner.functions;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Remembers what was made from the texts lately seen, such as patterns, which seldom change from row to row. */
public final class Memo<K, V> {
    private static final int CAPACITY = 256;

    private final Map<K, V> known = new ConcurrentHashMap<>();
    private final Function<K, V> maker;

    public Memo(Function<K, V> maker) {
        this.maker = maker;
    }

    public V get(K key) {
        V value = known.get(key);
        if (value == null) {
            if (known.size() >= CAPACITY) {
                known.clear();
            }
            value = maker.apply(key);
            known.put(key, value);
        }
        return value;
    }
}
