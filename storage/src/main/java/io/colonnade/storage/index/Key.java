package io.colonnade.storage.index;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A place in an index. Entries order by {@code head}, then by {@code rest} as unsigned bytes (absent comes first), then
 * by row position. Most keys are a single number and need no rest.
 */
public final class Key implements Comparable<Key> {
    final long head;
    final byte @Nullable [] rest;
    final long position;

    Key(long head, byte @Nullable [] rest, long position) {
        this.head = head;
        this.rest = rest;
        this.position = position;
    }

    /** The same values at another position. */
    public Key at(long otherPosition) {
        return new Key(head, rest, otherPosition);
    }

    @Override
    public int compareTo(Key other) {
        int order = head != other.head ? Long.compare(head, other.head) : Arrays.compareUnsigned(rest, other.rest);
        return order != 0 ? order : Long.compare(position, other.position);
    }
}
