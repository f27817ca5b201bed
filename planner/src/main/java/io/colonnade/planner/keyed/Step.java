package io.colonnade.planner.keyed;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.plan.Column;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operator that gives all its rows in one batch. */
abstract class Step {
    static final int ALL = Integer.MAX_VALUE;

    final List<Column> layout;

    /** Whether the rows come in the order that was asked of the planner. */
    boolean ordered;

    Step(List<Column> layout) {
        this.layout = layout;
    }

    /**
     * At least the first {@code wanted} rows; or null, before anything has had an effect, to leave the statement to the
     * executor, as when the rows are too many. Without rows, the batch may lack its columns.
     */
    abstract @Nullable Rows run(int wanted);

    /**
     * For a step without effects: runs it, but leaves an error to the executor. Its plan, like PostgreSQL's, may never
     * evaluate the failing expression.
     */
    final @Nullable Rows attempt(int wanted) {
        try {
            return run(wanted);
        } catch (SqlError e) {
            if (e.state() == SqlState.QUERY_CANCELED || e.state() == SqlState.SERIALIZATION_FAILURE) {
                throw e;
            }
            return null;
        }
    }

    /** Adds the name of each index that is read. */
    void explain(List<String> lines) {}

    /** A step with one input. */
    abstract static class Unary extends Step {
        final Step input;

        Unary(Step input, List<Column> layout) {
            super(layout);
            this.input = input;
            ordered = input.ordered;
        }

        @Override
        void explain(List<String> lines) {
            input.explain(lines);
        }
    }

    /** A step that needs all the rows of each of its inputs. */
    abstract static class Combining extends Step {
        final List<Step> inputs;

        Combining(List<Step> inputs, List<Column> layout) {
            super(layout);
            this.inputs = inputs;
        }

        abstract @Nullable Rows combine(List<Rows> given);

        @Override
        final @Nullable Rows run(int wanted) {
            List<Rows> given = new ArrayList<>(inputs.size());
            for (Step input : inputs) {
                Rows rows = input.run(ALL);
                if (rows == null) {
                    return null;
                }
                given.add(rows);
            }
            return combine(given);
        }

        @Override
        void explain(List<String> lines) {
            for (Step input : inputs) {
                input.explain(lines);
            }
        }
    }
}
