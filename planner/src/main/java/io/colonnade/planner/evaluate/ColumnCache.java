package io.colonnade.planner.evaluate;

import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The columns that a lazy batch has worked out so far, and the buffers that they live in. */
public final class ColumnCache {
    private @Nullable Vector[] vectors = {};
    private @Nullable Scratch[] scratches = {};

    public void clear() {
        Arrays.fill(vectors, null);
    }

    public @Nullable Vector get(int index) {
        return index < vectors.length ? vectors[index] : null;
    }

    /** The buffers for a column; ask for them before {@link #put}. */
    public Scratch scratch(int index) {
        if (index >= vectors.length) {
            vectors = Arrays.copyOf(vectors, index + 4);
            scratches = Arrays.copyOf(scratches, index + 4);
        }
        Scratch scratch = scratches[index];
        if (scratch == null) {
            scratch = new Scratch();
            scratches[index] = scratch;
        }
        return scratch;
    }

    public Vector put(int index, Vector vector) {
        vectors[index] = vector;
        return vector;
    }
}
