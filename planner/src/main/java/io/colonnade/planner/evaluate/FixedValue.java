package io.colonnade.planner.evaluate;

import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** A constant or a parameter: the same value for every row. */
final class FixedValue extends Evaluator {
    private final Expr expr;
    private final StatementContext context;
    private @Nullable Object lastValue;
    private @Nullable ConstantVector last;

    FixedValue(Expr expr, StatementContext context) {
        this.expr = expr;
        this.context = context;
    }

    @Override
    Vector compute(Batch batch) {
        Object value = expr instanceof Expr.Parameter parameter
                ? context.parameter(parameter.index())
                : ((Expr.Constant) expr).value();
        if (last == null || value != lastValue) {
            lastValue = value;
            last = new ConstantVector(
                    expr.type().kind(), value == null ? null : expr.type().encode(value), batch.size());
        } else if (last.size() != batch.size()) {
            last = new ConstantVector(expr.type().kind(), last.value(), batch.size());
        }
        return last;
    }
}
