package io.colonnade.planner.plan;

/** The identity of rows that are computed once and read in several places. */
public final class SharedRows {
    private final String name;

    public SharedRows(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }
}
