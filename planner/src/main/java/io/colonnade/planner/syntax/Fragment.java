package io.colonnade.planner.syntax;

/** An expression or query that a catalog may keep; it spans the tokens from {@code first} to {@code last}. */
public record Fragment<T>(T tree, int first, int last) {}
