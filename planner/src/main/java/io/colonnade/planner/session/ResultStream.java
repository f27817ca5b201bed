package io.colonnade.planner.session;

import io.colonnade.planner.keyed.RowStream;
import io.colonnade.planner.keyed.Rows;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.write.RowBuffer;
import io.colonnade.storage.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query's rows: those that were computed inside {@code execute}, and then the others as they are asked for. */
final class ResultStream implements RowStream {
    /** As many as this are computed at once, so that errors surface where they do with pgjdbc. */
    private static final int EAGER_ROWS = 10_000;

    private final SessionContext context;
    private final List<Column> layout;
    private final RowStream computed;
    private @Nullable RowStream remainder;
    private long allowed;

    /** @param complete whether all rows must be computed now, even past {@code maxRows} */
    ResultStream(SessionContext context, RowStream rows, List<Column> layout, long maxRows, boolean complete) {
        this.context = context;
        this.layout = layout;
        allowed = maxRows > 0 ? maxRows : Long.MAX_VALUE;
        RowBuffer buffer = new RowBuffer(layout, context.memory().sibling());
        try {
            Batch batch;
            do {
                batch = rows.next();
                if (batch != null && allowed > 0) {
                    int count = (int) Math.min(allowed, batch.size());
                    buffer.add(batch, count);
                    allowed -= count;
                }
            } while (batch != null && (complete || (allowed > 0 && buffer.size() < EAGER_ROWS && !buffer.isLarge())));
            remainder = batch != null && allowed > 0 ? rows : null;
        } catch (RuntimeException e) {
            buffer.discard();
            throw e;
        } finally {
            if (remainder == null) {
                rows.close();
            }
        }
        computed = buffer.stream();
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = computed.next();
        return batch != null || remainder == null ? batch : resume(remainder);
    }

    @Override
    public void close() {
        computed.close();
        synchronized (context) {
            if (remainder != null) {
                remainder.close();
                remainder = null;
            }
        }
    }

    private @Nullable Batch resume(RowStream rows) {
        synchronized (context) {
            try {
                context.cancellation().resume();
                Batch batch = allowed == 0 ? null : rows.next();
                if (batch == null) {
                    close();
                    return null;
                }
                int count = (int) Math.min(allowed, batch.size());
                allowed -= count;
                return count == batch.size() ? batch : Rows.copyOf(batch, count, layout);
            } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
                close();
                context.cancellation().forgetRequest();
                throw StatementRunner.asSqlError(e);
            } finally {
                context.cancellation().leave();
            }
        }
    }
}
