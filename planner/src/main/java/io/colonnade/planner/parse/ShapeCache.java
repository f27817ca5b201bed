package io.colonnade.planner.parse;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The trees of recent statements, for the whole JVM. A shape that goes unused for a generation is dropped. */
final class ShapeCache {
    private static final int GENERATION_CHARACTERS = 200_000;
    private static final int LARGEST_ENTRY = GENERATION_CHARACTERS / 8;
    private static final int ENTRY_OVERHEAD = 30;

    private volatile Map<String, Shape> young = new ConcurrentHashMap<>();
    private volatile Map<String, Shape> old = Map.of();
    private int youngCharacters;

    @Nullable
    Shape find(String key) {
        Shape shape = young.get(key);
        if (shape == null) {
            shape = old.get(key);
            if (shape != null) {
                put(key, shape);
            }
        }
        return shape;
    }

    synchronized void put(String key, Shape shape) {
        int size = ENTRY_OVERHEAD + key.length() + shape.fixedCharacters();
        if (size > LARGEST_ENTRY) {
            return;
        }
        if (youngCharacters + size > GENERATION_CHARACTERS) {
            old = young;
            young = new ConcurrentHashMap<>();
            youngCharacters = 0;
        }
        young.put(key, shape);
        youngCharacters += size;
    }
}
