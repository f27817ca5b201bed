package io.colonnade.error;

import org.jspecify.annotations.Nullable;

/** A failure that the user can act on. The driver turns it into a {@code SQLException}. */
public final class SqlError extends RuntimeException {
    public static final int NO_POSITION = -1;
    private static final long serialVersionUID = 1L;

    private final SqlState state;
    private @Nullable String detail;
    private @Nullable String hint;
    private int position = NO_POSITION;

    public SqlError(SqlState state, String message) {
        this(state, message, null);
    }

    public SqlError(SqlState state, String message, @Nullable Throwable cause) {
        super(message, cause, false, false);
        this.state = state;
    }

    /** Refuses a feature by its name. */
    public static SqlError unsupported(String feature) {
        return new SqlError(SqlState.FEATURE_NOT_SUPPORTED, feature + " is not supported");
    }

    public SqlError withDetail(String text) {
        detail = text;
        return this;
    }

    public SqlError withHint(String text) {
        hint = text;
        return this;
    }

    /** Notes where in the statement the fault lies, unless a more precise place is known already. */
    public SqlError at(int place) {
        return position == NO_POSITION ? movedTo(place) : this;
    }

    /** Replaces the position, for the layer that turns token numbers into character offsets. */
    public SqlError movedTo(int place) {
        position = place;
        return this;
    }

    /** Whether some value was at fault, as in an overflow or a division by zero. */
    public boolean isAboutData() {
        return state.code().startsWith("22");
    }

    public SqlState state() {
        return state;
    }

    public @Nullable String detail() {
        return detail;
    }

    public @Nullable String hint() {
        return hint;
    }

    public int position() {
        return position;
    }
}
