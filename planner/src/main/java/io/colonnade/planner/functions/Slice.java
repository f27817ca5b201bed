package io.colonnade.planner.functions;

import io.colonnade.storage.vector.ByteSink;
import java.util.Arrays;

/** The bytes of a string, where they lie among others. They hold only during the call that was given them. */
@SuppressWarnings("ArrayRecordComponent") // A view of the array, which is never compared.
public record Slice(byte[] data, int from, int to) {
    public static Slice of(byte[] bytes) {
        return new Slice(bytes, 0, bytes.length);
    }

    public int size() {
        return to - from;
    }

    /** The same bytes as an array of their own length, which must not be changed. */
    public byte[] toArray() {
        return size() == data.length ? data : Arrays.copyOfRange(data, from, to);
    }

    public ByteSink writeTo(ByteSink out) {
        return out.put(data, from, to);
    }
}
