package io.colonnade.planner.catalog;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An immutable map whose versions share all but the shards that differ, so that a change copies little. */
final class ShardedMap<K, V> {
    private static final int SHARDS = 64;

    private final List<Map<K, V>> shards;

    ShardedMap() {
        this(Collections.nCopies(SHARDS, Map.of()));
    }

    private ShardedMap(List<Map<K, V>> shards) {
        this.shards = shards;
    }

    @Nullable
    V get(K key) {
        return shards.get(shardOf(key)).get(key);
    }

    /** A null value removes the key. */
    ShardedMap<K, V> with(K key, @Nullable V value) {
        if (get(key) == value) {
            return this;
        }
        Map<K, V> shard = new HashMap<>(shards.get(shardOf(key)));
        if (value == null) {
            shard.remove(key);
        } else {
            shard.put(key, value);
        }
        List<Map<K, V>> copy = new ArrayList<>(shards);
        copy.set(shardOf(key), shard);
        return new ShardedMap<>(copy);
    }

    List<V> values() {
        List<V> values = new ArrayList<>();
        for (Map<K, V> shard : shards) {
            values.addAll(shard.values());
        }
        return values;
    }

    /** The keys whose values are not the same objects in the other map. */
    Set<K> differences(ShardedMap<K, V> other) {
        Set<K> keys = new HashSet<>();
        for (int i = 0; i < SHARDS; i++) {
            if (shards.get(i) != other.shards.get(i)) {
                keys.addAll(shards.get(i).keySet());
                keys.addAll(other.shards.get(i).keySet());
            }
        }
        keys.removeIf(key -> get(key) == other.get(key));
        return keys;
    }

    // The high bits, since a shard's own table goes by the low ones.
    private static int shardOf(Object key) {
        return (key.hashCode() * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(SHARDS - 1);
    }
}
