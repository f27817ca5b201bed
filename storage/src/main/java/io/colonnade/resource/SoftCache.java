package io.colonnade.resource;

import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A map for one thread that is emptied when the heap runs short. It suits entries whose size nobody can count, such as
 * plans, which hold the last values that passed through them.
 */
public final class SoftCache<K, V> {
    private static final Map<SoftReference<?>, Boolean> ALL = new WeakHashMap<>();

    private final boolean byIdentity;
    private @Nullable SoftReference<Map<K, V>> held;

    public SoftCache(boolean byIdentity) {
        this.byIdentity = byIdentity;
    }

    /** The entries, which may be gone at the next call. */
    public Map<K, V> entries() {
        Map<K, V> entries = held == null ? null : held.get();
        if (entries == null) {
            entries = byIdentity ? new IdentityHashMap<>() : new HashMap<>();
            held = new SoftReference<>(entries);
            synchronized (ALL) {
                ALL.put(held, true);
            }
        }
        return entries;
    }

    public void clear() {
        held = null;
    }

    /** The collector itself keeps soft references until the heap is full, which is too late for {@link Heap}. */
    static void clearAll() {
        synchronized (ALL) {
            for (SoftReference<?> cache : ALL.keySet()) {
                cache.clear();
            }
        }
    }
}
