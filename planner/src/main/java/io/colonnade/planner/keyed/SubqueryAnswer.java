package io.colonnade.planner.keyed;

import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.List;

/** What one kind of subquery makes of the rows that it finds for an outer row. */
abstract class SubqueryAnswer {
    /** How many of the subquery's rows it needs. */
    final int rowsWanted;

    private SubqueryAnswer(int rowsWanted) {
        this.rowsWanted = rowsWanted;
    }

    static SubqueryAnswer of(Expr.Subquery subquery, List<Column> outer, List<Column> inner, StatementContext context) {
        if (subquery instanceof Expr.Any any) {
            return new Any(Evaluator.compile(any.test(), Plans.concat(outer, inner), context), outer.size());
        }
        return subquery instanceof Expr.Exists ? new Exists() : new Scalar();
    }

    /** Adds the answer to {@code answers}; or returns false, to leave the statement to the executor. */
    abstract boolean append(Rows outer, int row, Rows found, VectorBuilder answers);

    private static final class Exists extends SubqueryAnswer {
        Exists() {
            super(1);
        }

        @Override
        boolean append(Rows outer, int row, Rows found, VectorBuilder answers) {
            answers.append(found.size() > 0 ? 1L : 0L);
            return true;
        }
    }

    private static final class Scalar extends SubqueryAnswer {
        Scalar() {
            super(2);
        }

        @Override
        boolean append(Rows outer, int row, Rows found, VectorBuilder answers) {
            answers.append(found.size() == 0 ? null : found.column(0).get(0));
            return found.size() <= 1;
        }
    }

    private static final class Any extends SubqueryAnswer {
        private final Evaluator test;
        private final int outerWidth;

        Any(Evaluator test, int outerWidth) {
            super(Step.ALL);
            this.test = test;
            this.outerWidth = outerWidth;
        }

        @Override
        boolean append(Rows outer, int row, Rows found, VectorBuilder answers) {
            Long answer = 0L;
            Vector outcomes = found.size() == 0 ? null : test.evaluate(pairs(outer, row, found));
            for (int i = 0; outcomes != null && i < found.size() && (answer == null || answer == 0); i++) {
                if (outcomes.isNull(i)) {
                    answer = null;
                } else if (outcomes.getLong(i) != 0) {
                    answer = 1L;
                }
            }
            answers.append(answer);
            return true;
        }

        private Batch pairs(Rows outer, int row, Rows found) {
            return new Batch() {
                @Override
                public int size() {
                    return found.size();
                }

                @Override
                public Vector column(int index) {
                    return index < outerWidth
                            ? new ConstantVector(
                                    outer.column(index).kind(),
                                    outer.column(index).get(row),
                                    size())
                            : found.column(index - outerWidth);
                }
            };
        }
    }
}
