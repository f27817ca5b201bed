package io.colonnade.planner.bind;

import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.bind.values.Coercions;
import io.colonnade.planner.plan.Expr;
import java.util.ArrayList;
import java.util.List;

/** A select list or RETURNING clause, with its stars expanded. */
public record Projection(List<Expr> expressions, List<OutputColumn> columns) {
    /** With text for the values whose type nothing has decided. */
    Projection resolved(Coercions coercions) {
        List<Expr> values = new ArrayList<>(expressions.size());
        for (Expr value : expressions) {
            values.add(coercions.resolved(value));
        }
        return new Projection(values, SetOperations.retyped(columns, Coercions.types(values)));
    }
}
