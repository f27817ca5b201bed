package io.colonnade.formats.arrow;

import io.colonnade.planner.execute.flow.Copies;
import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A dictionary as it stands at one place in a stream. It is decoded when a batch first needs it. */
final class Dictionary {
    private final Supplier<Vector> own;
    private final SqlType type;
    private @Nullable Dictionary extended;
    private @Nullable Vector values;

    /** @param extended the dictionary that these values are appended to, if they do not replace it */
    Dictionary(SqlType type, Supplier<Vector> own, @Nullable Dictionary extended) {
        this.type = type;
        this.own = own;
        this.extended = extended;
    }

    synchronized Vector values() {
        if (values == null) {
            Deque<Vector> parts = new ArrayDeque<>();
            Dictionary part = this;
            while (part != null) {
                part = part.addTo(parts);
            }
            values = Copies.concatenate(type.kind(), List.copyOf(parts));

            extended = null;
        }
        return values;
    }

    /** Puts this dictionary's values before the others, and returns what must stand before them in turn. */
    private synchronized @Nullable Dictionary addTo(Deque<Vector> parts) {
        parts.addFirst(values == null ? own.get() : values);
        return extended;
    }
}
