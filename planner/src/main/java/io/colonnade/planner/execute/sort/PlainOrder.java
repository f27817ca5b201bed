package io.colonnade.planner.execute.sort;

import io.colonnade.planner.evaluate.KeyForm;
import io.colonnade.planner.execute.basic.ProjectOperator;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.SortKey;
import java.util.ArrayList;
import java.util.List;

/** An input with a column added for each sort key whose type is not plain, and the keys restated on plain columns. */
public record PlainOrder(Operator input, List<SortKey> keys) {
    public static PlainOrder of(Operator input, List<SortKey> keys) {
        List<Column> outputs = new ArrayList<>(input.outputs());
        List<Expr> expressions = new ArrayList<>(outputs);
        List<SortKey> plain = new ArrayList<>();
        for (SortKey key : keys) {
            Expr form = KeyForm.of(key.column());
            Column column = form == key.column()
                    ? key.column()
                    : new Column(key.column().name(), form.type());
            if (column != key.column()) {
                outputs.add(column);
                expressions.add(form);
            }
            plain.add(new SortKey(column, key.descending(), key.nullsFirst()));
        }
        return new PlainOrder(
                outputs.size() == input.outputs().size()
                        ? input
                        : new ProjectOperator(input, outputs, expressions, false),
                plain);
    }
}
