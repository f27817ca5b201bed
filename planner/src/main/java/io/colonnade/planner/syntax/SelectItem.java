package io.colonnade.planner.syntax;

import org.jspecify.annotations.Nullable;

/** A member of a select list or of RETURNING; the expression may be a {@link Expression.Star}. */
public record SelectItem(Expression expression, @Nullable String alias) {}
