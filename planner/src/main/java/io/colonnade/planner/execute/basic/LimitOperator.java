package io.colonnade.planner.execute.basic;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.evaluate.RowLists;
import io.colonnade.planner.evaluate.SelectedBatch;
import io.colonnade.planner.execute.flow.Concatenation;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.OrderedReader;
import io.colonnade.planner.execute.flow.SerialSource;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Scratch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Skips some rows and stops its input after some more. */
public final class LimitOperator extends Operator {
    private final Bounds bounds;

    /** {@code count} is {@link Long#MAX_VALUE} when there is no limit. */
    public record Bounds(long offset, long count) {
        public static Bounds of(Plan.Limit limit, StatementContext context) {
            Long offset = (Long) Evaluator.constant(limit.offset(), context);
            Long count = (Long) Evaluator.constant(limit.count(), context);
            if (offset != null && offset < 0) {
                throw new SqlError(SqlState.INVALID_ROW_COUNT_IN_OFFSET_CLAUSE, "OFFSET must not be negative");
            } else if (count != null && count < 0) {
                throw new SqlError(SqlState.INVALID_ROW_COUNT_IN_LIMIT_CLAUSE, "LIMIT must not be negative");
            }
            return new Bounds(offset == null ? 0 : offset, count == null ? Long.MAX_VALUE : count);
        }

        /** The same bounds, for a consumer that takes no more than so many rows. */
        public Bounds taking(long rows) {
            return new Bounds(offset, Math.min(count, rows));
        }

        /** How many of the input's rows are needed. */
        public long end() {
            return offset + count < 0 ? Long.MAX_VALUE : offset + count;
        }
    }

    public LimitOperator(Operator input, Bounds bounds) {
        super(input.outputs(), input);
        this.bounds = bounds;
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        if (bounds.count == 0) {
            return Concatenation.empty();
        }
        OrderedReader reader = new OrderedReader(
                inputs().get(0).open(execution, List.of()), outputs().size(), execution);
        return new SerialSource() {
            private final SelectedBatch selected = new SelectedBatch();
            private final Scratch scratch = new Scratch();
            private long seen;

            @Override
            protected @Nullable Batch next() {
                while (seen < bounds.end()) {
                    Batch batch = reader.next();
                    if (batch == null) {
                        return null;
                    }
                    long from = Math.max(0, bounds.offset - seen);
                    long to = Math.min(batch.size(), bounds.end() - seen);
                    seen += batch.size();
                    if (from < to) {
                        int count = (int) (to - from);
                        return selected.subset(batch, RowLists.fill(scratch.ints(count), (int) from, count), count);
                    }
                }
                return null;
            }
        };
    }

    @Override
    public String describe() {
        return "Limit " + (bounds.count == Long.MAX_VALUE ? "all" : bounds.count)
                + (bounds.offset > 0 ? " offset " + bounds.offset : "");
    }
}
