package io.colonnade.planner.keyed;

import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.Volatility;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plans;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds the value of a subquery to each of a few rows, by running it for each. */
final class SubqueryStep extends Step.Unary {
    private static final int MOST_ROWS = 64;

    /** A column of the outer row, which the subquery reads as a function without arguments. */
    static final class OuterValue implements Kernel.Body {
        final Column column;
        private @Nullable Object value;

        OuterValue(Column column) {
            this.column = column;
        }

        /** {@code number} tells it from the other outer values in sight. */
        Expr asExpression(int number) {
            return new Expr.Call(
                    new ScalarFunction(
                            "outer value " + number,
                            List.of(),
                            column.type(),
                            Volatility.STABLE,
                            false,
                            ScalarFunction.Trait.INFALLIBLE,
                            this),
                    List.of());
        }

        @Override
        public @Nullable Object call(Arguments arguments) {
            return value;
        }
    }

    private final Step subquery;
    private final List<OuterValue> outerValues;
    private final SubqueryAnswer answer;

    SubqueryStep(Step input, Column result, Step subquery, List<OuterValue> outerValues, SubqueryAnswer answer) {
        super(input, Plans.concat(input.layout, List.of(result)));
        this.subquery = subquery;
        this.outerValues = outerValues;
        this.answer = answer;
    }

    @Override
    @Nullable
    Rows run(int wanted) {
        Rows rows = input.run(wanted);
        if (rows == null || rows.size() == 0 || rows.size() > MOST_ROWS) {
            return rows != null && rows.size() == 0 ? rows : null;
        }
        int last = layout.size() - 1;
        VectorBuilder values = VectorBuilder.of(layout.get(last).type().kind(), rows.size());
        if (!answerEach(rows, values)) {
            return null;
        }
        Vector[] columns = new Vector[layout.size()];
        for (int i = 0; i < last; i++) {
            columns[i] = rows.column(i);
        }
        columns[last] = values.view();
        return new Rows(rows.size(), columns);
    }

    @Override
    void explain(List<String> indexNames) {
        super.explain(indexNames);
        subquery.explain(indexNames);
    }

    private boolean answerEach(Rows rows, VectorBuilder answers) {
        Rows found = null;
        for (int row = 0; row < rows.size(); row++) {
            found = found == null || !outerValues.isEmpty() ? runFor(rows, row) : found;
            if (found == null || !answer.append(rows, row, found, answers)) {
                return false;
            }
        }
        return true;
    }

    private @Nullable Rows runFor(Rows rows, int row) {
        for (OuterValue outer : outerValues) {
            outer.value = outer.column.type().valueAt(rows.column(input.layout.indexOf(outer.column)), row);
        }
        return subquery.run(answer.rowsWanted);
    }
}
