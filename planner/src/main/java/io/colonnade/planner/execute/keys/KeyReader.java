package io.colonnade.planner.execute.keys;

import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.evaluate.KeyForm;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** Evaluates key expressions on a batch, for one thread. */
public final class KeyReader {
    private final Evaluator[] evaluators;
    private final Vector[] values;

    public KeyReader(List<? extends Expr> keys, List<Column> layout, Execution execution) {
        evaluators = new Evaluator[keys.size()];
        values = new Vector[keys.size()];
        for (int key = 0; key < evaluators.length; key++) {
            evaluators[key] = execution.compile(keys.get(key), layout);
        }
    }

    /** The plain form of each of {@code values}. */
    public static List<Expr> plain(List<? extends Expr> values) {
        List<Expr> keys = new ArrayList<>();
        for (Expr value : values) {
            keys.add(KeyForm.forEquality(value));
        }
        return keys;
    }

    public Vector[] read(Batch batch) {
        for (int key = 0; key < evaluators.length; key++) {
            values[key] = evaluators[key].evaluate(batch);
        }
        return values;
    }
}
