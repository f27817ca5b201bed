package io.colonnade.planner.write;

import io.colonnade.storage.table.Table;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Holds back new values for rows that may turn out to be all of a segment. Such a segment's other columns can be shared
 * with its new version as they are packed. A batch has the rows' positions and then the values.
 */
final class WholeSegments {
    interface Target {
        /** Returns how many rows it has changed. */
        long write(Batch batch);

        /** Takes consecutive rows from a segment's first on. False, having done nothing, if they need to go batch by batch. */
        boolean writeAll(long firstPosition, @Nullable Vector[] newColumns, int count);
    }

    private final Target target;
    private final HeldBatches held;

    WholeSegments(Table table, int[] assigned, Target target) {
        this.held = new HeldBatches(table, assigned);
        this.target = target;
    }

    /** Returns how many rows have been changed meanwhile. */
    long add(Batch batch) {
        Vector positions = batch.column(0);
        boolean consecutive = areConsecutive(positions, batch.size());
        boolean continues = consecutive
                && held.rows() > 0
                && positions.getLong(0) == held.firstPosition() + held.rows()
                && held.bytes() < HeldBatches.MOST_BYTES;
        long count = continues ? 0 : flush();
        if (!continues && !(consecutive && Table.rowInChunk(positions.getLong(0)) == 0)) {
            return count + target.write(batch);
        }
        held.add(batch);
        return count;
    }

    /** Writes what is held, and returns how many rows that has changed. */
    long flush() {
        return held.flush(() -> target.writeAll(held.firstPosition(), held.newColumns(), held.rows()), target::write);
    }

    private static boolean areConsecutive(Vector positions, int count) {
        long first = positions.getLong(0);
        for (int row = count - 1; row > 0; row--) {
            if (positions.getLong(row) != first + row) {
                return false;
            }
        }
        return true;
    }
}
