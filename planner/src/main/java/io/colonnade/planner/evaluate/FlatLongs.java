package io.colonnade.planner.evaluate;

import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Reads vectors of longs as flat arrays, and fills a constant's array only once. */
public final class FlatLongs {
    private final Scratch scratch = new Scratch();
    private @Nullable LongVector filled;

    public LongVector of(Vector vector) {
        if (vector instanceof LongVector flat) {
            return flat;
        } else if (!(vector instanceof ConstantVector constant && constant.value() instanceof Long value)) {
            filled = null;
            return vector.asLongs(scratch);
        } else if (filled != null && filled.low() == value && filled.size() >= vector.size()) {
            return new LongVector(filled.values(), vector.size(), null, value, value);
        }
        filled = vector.asLongs(scratch);
        return filled;
    }
}
