package io.colonnade.planner.functions;

/** How far a function's result can be reused for the same arguments. */
public enum Volatility {
    /** Always. */
    IMMUTABLE,
    /** Within one statement. */
    STABLE,
    /** Never: it runs once for each row, in order, on the caller's thread. */
    VOLATILE
}
