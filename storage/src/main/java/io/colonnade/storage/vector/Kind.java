package io.colonnade.storage.vector;

/** How values are held. A <em>physical value</em> is the boxed form named here. */
public enum Kind {
    /** A {@code Long}. A number too wide for one is any other object, and turns its vector into {@link #OBJECT}. */
    LONG,
    /** A {@code byte[]}; text is UTF-8. */
    BYTES,
    /** Any immutable object. */
    OBJECT
}
