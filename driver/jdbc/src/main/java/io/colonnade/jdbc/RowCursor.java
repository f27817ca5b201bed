package io.colonnade.jdbc;

import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.session.Result;
import io.colonnade.planner.session.Session;
import io.colonnade.resource.MemoryAccount;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A place among a result's rows. A scrollable cursor holds them all as one batch; any other holds one at a time. */
final class RowCursor {
    private static final Batch EMPTY = Batch.of(0);

    final boolean scrollable;
    /** The current row within the batch: -1 before its first, and its size after the last. */
    int row = -1;

    private final List<OutputColumn> columns;
    private final @Nullable Vector[] vectors;
    private @Nullable Result source;
    private @Nullable MemoryAccount memory;
    private Batch batch = EMPTY;
    private @Nullable Batch ahead;
    private int size;
    private long rowsBefore;

    RowCursor(Result source, List<OutputColumn> columns, boolean scrollable, Session session) {
        this.source = source;
        this.columns = columns;
        this.scrollable = scrollable;
        this.vectors = new Vector[columns.size()];
        if (scrollable) {
            memory = session.newMemoryAccount();
            try {
                holdAll(memory);
            } catch (RuntimeException e) {
                close();
                throw e;
            }
        }
    }

    private void holdAll(MemoryAccount account) {
        VectorBuilder[] all = builders();
        int count = 0;
        long charged = 0;
        for (Batch next = fetch(); next != null; next = fetch()) {
            long bytes = 0;
            for (int i = 0; i < all.length; i++) {
                Vector column = next.column(i);
                all[i].appendAll(column);
                Vector held = all[i].view();
                // Weighing objects takes a walk over them, so only the new ones are weighed.
                if (held.kind() == Kind.OBJECT) {
                    account.charge(column.footprint(), "scrollable result");
                } else {
                    bytes += held.footprint();
                }
            }
            account.charge(bytes - charged, "scrollable result");
            charged = bytes;
            count += next.size();
        }
        show(batchOf(count, all));
    }

    RowCursor(Batch rows, List<OutputColumn> columns) {
        this.columns = columns;
        this.scrollable = true;
        this.vectors = new Vector[columns.size()];
        show(rows);
    }

    boolean isOnRow() {
        return row >= 0 && row < size;
    }
    /** Steps within the batch, and returns false if that needs another. */
    boolean stepInBatch() {
        if (row + 1 >= size) {
            return false;
        }
        row++;
        return true;
    }

    boolean stepToNextBatch() {
        Batch next = fetch();
        if (next == null) {
            row = size;
            return false;
        }
        rowsBefore += size;
        show(next);
        row = 0;
        return true;
    }

    /** The rows after the current one, a batch at a time and then null. The cursor moves past them. */
    @Nullable
    Batch takeRest() {
        int from = row + 1;
        if (from >= size) {
            if (!stepToNextBatch()) {
                return null;
            }
            from = 0;
        }
        row = size - 1;
        Vector[] rest = new Vector[vectors.length];
        for (int i = 0; i < rest.length; i++) {
            rest[i] = vector(i).slice(from, size - from);
        }
        return Batch.of(size - from, rest);
    }

    Vector vector(int index) {
        Vector vector = vectors[index];
        if (vector == null) {
            vector = batch.column(index);
            vectors[index] = vector;
        }
        return vector;
    }

    long rowNumber() {
        return isOnRow() ? rowsBefore + row + 1 : 0;
    }

    boolean isAfterLast() {
        return size > 0 && row == size;
    }
    /** Whether another row follows. Looking at the next batch ends the loan of this one, so the row is copied first. */
    boolean hasNext() {
        if (row + 1 < size || ahead != null) {
            return true;
        }
        if (source != null && isOnRow()) {
            VectorBuilder[] copy = builders();
            for (int i = 0; i < copy.length; i++) {
                copy[i].append(vector(i), row);
            }
            rowsBefore += row;
            show(batchOf(1, copy));
            row = 0;
        }
        ahead = fetch();
        return ahead != null;
    }
    /** For a scrollable cursor: the number of rows. */
    int size() {
        return size;
    }
    /** For a scrollable cursor: goes to a row counted from zero, or to the nearer end if there is none. */
    boolean moveTo(long target) {
        row = (int) Math.max(-1, Math.min(size, target));
        return isOnRow();
    }

    void close() {
        if (source != null) {
            source.close();
            source = null;
        }
        if (memory != null) {
            memory.close();
        }
        ahead = null;
        show(EMPTY);
    }

    private @Nullable Batch fetch() {
        Batch next = ahead != null ? ahead : source == null ? null : source.next();
        ahead = null;
        if (next == null && source != null) {
            source.close();
            source = null;
        }
        return next;
    }

    private void show(Batch next) {
        batch = next;
        size = next.size();
        Arrays.fill(vectors, null);
    }

    private VectorBuilder[] builders() {
        VectorBuilder[] builders = new VectorBuilder[columns.size()];
        for (int i = 0; i < builders.length; i++) {
            builders[i] = VectorBuilder.of(columns.get(i).type().kind(), 1);
        }
        return builders;
    }

    private static Batch batchOf(int count, VectorBuilder[] builders) {
        Vector[] built = new Vector[builders.length];
        for (int i = 0; i < built.length; i++) {
            built[i] = builders[i].view();
        }
        return Batch.of(count, built);
    }
}
