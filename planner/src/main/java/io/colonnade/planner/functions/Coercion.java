package io.colonnade.planner.functions;

/** How readily a value changes its type. Each level allows what those before it do. */
public enum Coercion {
    IMPLICIT,
    ASSIGNMENT,
    EXPLICIT
}
