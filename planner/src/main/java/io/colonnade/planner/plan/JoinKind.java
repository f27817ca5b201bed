package io.colonnade.planner.plan;

/** What a join makes of its matches. The binder writes the first four; the others stand for subqueries. */
public enum JoinKind {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    /** Left rows that have a match. */
    SEMI,
    /** Left rows that have none. */
    ANTI,
    /** Every left row, with the three-valued OR of the join's test over its matches. */
    MARK,
    /** As LEFT, but a second match is error 21000. */
    SINGLE;

    public boolean outputsRight() {
        return this != SEMI && this != ANTI && this != MARK;
    }

    /** Whether a left row without a match can reach the output. */
    public boolean keepsUnmatchedLeft() {
        return this != INNER && this != RIGHT && this != SEMI;
    }

    public boolean keepsUnmatchedRight() {
        return this == RIGHT || this == FULL;
    }
}
