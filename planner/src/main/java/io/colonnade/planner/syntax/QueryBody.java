package io.colonnade.planner.syntax;

/** What gives a query its rows. A {@link Query} stands here when it is in parentheses and has clauses of its own. */
public sealed interface QueryBody permits Query, Query.Select, Query.Values, Query.SetOperation {}
