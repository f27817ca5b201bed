package io.colonnade.planner.plan;

import io.colonnade.storage.vector.LongRange;

/** The comparison operators. The last two treat NULL as a value and are never UNKNOWN. */
public enum Comparison {
    EQUAL("="),
    NOT_EQUAL("<>"),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">="),
    NOT_DISTINCT("IS NOT DISTINCT FROM"),
    DISTINCT("IS DISTINCT FROM");

    private final String symbol;

    Comparison(String symbol) {
        this.symbol = symbol;
    }

    public String symbol() {
        return symbol;
    }

    public boolean isNullSafe() {
        return this == NOT_DISTINCT || this == DISTINCT;
    }

    public boolean isEquality() {
        return this == EQUAL || this == NOT_DISTINCT;
    }

    /** Whether the operator holds for two values that compare as {@code order}. */
    public boolean holds(int order) {
        return switch (this) {
            case EQUAL, NOT_DISTINCT -> order == 0;
            case NOT_EQUAL, DISTINCT -> order != 0;
            case LESS -> order < 0;
            case LESS_OR_EQUAL -> order <= 0;
            case GREATER -> order > 0;
            case GREATER_OR_EQUAL -> order >= 0;
        };
    }

    /** The longs for which the operator holds against a constant that equals those from {@code first} to {@code last}. */
    public LongRange range(long first, long last) {
        return switch (this) {
            case EQUAL, NOT_DISTINCT -> LongRange.between(first, last);
            case NOT_EQUAL, DISTINCT -> new LongRange(first, last, true);
            case LESS -> first == Long.MIN_VALUE ? LongRange.NONE : LongRange.between(Long.MIN_VALUE, first - 1);
            case LESS_OR_EQUAL -> LongRange.between(Long.MIN_VALUE, last);
            case GREATER -> last == Long.MAX_VALUE ? LongRange.NONE : LongRange.between(last + 1, Long.MAX_VALUE);
            case GREATER_OR_EQUAL -> LongRange.between(first, Long.MAX_VALUE);
        };
    }

    /** The operator for the same test with its sides exchanged. */
    public Comparison mirrored() {
        return switch (this) {
            case LESS -> GREATER;
            case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
            case GREATER -> LESS;
            case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
            default -> this;
        };
    }

    /** The operator for NOT of this one; UNKNOWN stays UNKNOWN. */
    public Comparison negated() {
        return switch (this) {
            case EQUAL -> NOT_EQUAL;
            case NOT_EQUAL -> EQUAL;
            case LESS -> GREATER_OR_EQUAL;
            case LESS_OR_EQUAL -> GREATER;
            case GREATER -> LESS_OR_EQUAL;
            case GREATER_OR_EQUAL -> LESS;
            case NOT_DISTINCT -> DISTINCT;
            case DISTINCT -> NOT_DISTINCT;
        };
    }
}
