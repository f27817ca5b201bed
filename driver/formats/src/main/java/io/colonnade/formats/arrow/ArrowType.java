package io.colonnade.formats.arrow;

import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.vector.Vector;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a field's values are to us, and how they lie in a batch.
 *
 * @param layout takes the field's nodes and buffers, which it must do even if its values are not wanted
 * @param lacking the name of a type in this field that we lack, if there is one
 */
record ArrowType(
        SqlType type,
        Function<BatchParts, Values> layout,
        @Nullable String lacking) {
    /** One array of a batch. */
    interface Values {
        /** Some of its values, in a vector of their own. */
        Vector read(long from, int count);
    }

    Values take(BatchParts parts) {
        return layout.apply(parts);
    }
}
