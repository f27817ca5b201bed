package io.colonnade.planner.types;

import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A SQL type with its modifiers. A value has two forms: the <em>physical</em> one that vectors hold (see {@link Kind}),
 * and the <em>Java</em> one that constants, parameters, boxed functions and the driver use.
 */
public abstract class SqlType {
    /** PostgreSQL's name for the type, with modifiers, as in an error message. */
    public abstract String name();

    public abstract Kind kind();

    /** From Java value to physical value. Equal Java values must give equal physical values. */
    public abstract Object encode(Object value);

    /** From physical value to Java value. */
    public abstract Object decode(Object physical);

    /** Orders two Java values as SQL does. */
    public abstract int compare(Object left, Object right);

    /**
     * Whether physical order and equality (signed longs, unsigned bytes) are SQL's. A numeric of fixed scale is plain:
     * only a vector of it that has been widened to objects needs {@link #compare}.
     */
    public boolean isPlain() {
        return true;
    }

    /** For a type that is not plain: the kind, LONG or BYTES, of its {@link #key}s. */
    public Kind keyKind() {
        return kind();
    }

    /** From physical value to a {@code Long} or {@code byte[]} whose plain order and equality are SQL's. */
    public Object key(Object physical) {
        return physical;
    }

    /** For {@link Kind#LONG}: the least physical value that the type allows. */
    public long minimum() {
        return Long.MIN_VALUE;
    }

    /** For {@link Kind#LONG}: the greatest physical value that the type allows. */
    public long maximum() {
        return Long.MAX_VALUE;
    }

    /** The Java value in a row. */
    public final @Nullable Object valueAt(Vector vector, int row) {
        Object physical = vector.get(row);
        return physical == null ? null : decode(physical);
    }

    /** Appends a Java value. */
    public final void append(VectorBuilder builder, @Nullable Object value) {
        builder.append(value == null ? null : encode(value));
    }

    @Override
    public final String toString() {
        return name();
    }
}
