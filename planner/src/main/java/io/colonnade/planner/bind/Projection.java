package io.colonnade.planner.bind;

import io.colonnade.planner.plan.Expr;
import java.util.List;

/** A select list or RETURNING clause, with its stars expanded. */
public record Projection(List<Expr> expressions, List<OutputColumn> columns) {}
