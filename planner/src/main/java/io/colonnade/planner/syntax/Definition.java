package io.colonnade.planner.syntax;

/** A {@link Fragment} that stands on its own: the body of a view, a default, a check or an index expression. */
public record Definition<T>(T tree, Literals literals, String text) {}
