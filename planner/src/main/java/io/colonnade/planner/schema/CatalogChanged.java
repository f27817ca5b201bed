package io.colonnade.planner.schema;

/** Tells the session to undo a statement and run it again, since what it has looked up may be out of date. */
public final class CatalogChanged extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CatalogChanged() {
        super(null, null, false, false);
    }
}
