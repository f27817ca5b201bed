package io.colonnade.storage.encoding;

import static java.util.Objects.requireNonNull;

import io.colonnade.storage.vector.BytesVector;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A symbol table's latest state, which all of a column's chunks read so that they share one dictionary. */
public final class Dictionary {
    private final @Nullable Supplier<BytesVector> stored;
    private volatile @Nullable BytesVector latest;

    Dictionary(BytesVector first) {
        stored = null;
        latest = first;
    }

    /** One that is read from a file when it is first needed. */
    public Dictionary(Supplier<BytesVector> stored) {
        this.stored = stored;
    }

    public BytesVector latest() {
        BytesVector symbols = latest;
        return symbols == null ? load() : symbols;
    }

    /** The bytes that it takes on the heap. */
    long footprint() {
        BytesVector symbols = latest;
        return symbols == null ? 0 : symbols.footprint();
    }

    /** {@code grown} starts with the symbols so far. */
    void publish(BytesVector grown) {
        latest = grown;
    }

    private synchronized BytesVector load() {
        BytesVector symbols = latest;
        if (symbols == null) {
            symbols = requireNonNull(stored).get();
            latest = symbols;
        }
        return symbols;
    }
}
