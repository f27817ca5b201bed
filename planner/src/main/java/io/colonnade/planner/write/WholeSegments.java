package io.colonnade.planner.write;

import io.colonnade.planner.execute.flow.Copies;
import io.colonnade.storage.table.Table;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds back new values for rows that may turn out to be all of a segment. Such a segment's other columns can be shared
 * with its new version as they are packed. A batch has the rows' positions and then the values.
 */
final class WholeSegments {
    private static final long MOST_BYTES_HELD = 1L << 24;

    interface Target {
        /** Returns how many rows it has changed. */
        long write(Batch batch);

        /** Takes consecutive rows from a segment's first on. False, having done nothing, if they need to go batch by batch. */
        boolean writeAll(long firstPosition, @Nullable Vector[] newColumns, int count);
    }

    private final Target target;
    private final List<Kind> kinds;
    private final int[] assigned;
    private final List<Batch> held = new ArrayList<>();
    private int heldRows;
    private long heldBytes;

    WholeSegments(Table table, int[] assigned, Target target) {
        this.kinds = table.kinds();
        this.assigned = assigned;
        this.target = target;
    }

    /** Returns how many rows have been changed meanwhile. */
    long add(Batch batch) {
        Vector positions = batch.column(0);
        boolean consecutive = areConsecutive(positions, batch.size());
        boolean continues = consecutive
                && !held.isEmpty()
                && positions.getLong(0) == firstPosition() + heldRows
                && heldBytes < MOST_BYTES_HELD;
        long count = continues ? 0 : flush();
        if (!continues && !(consecutive && Table.rowInChunk(positions.getLong(0)) == 0)) {
            return count + target.write(batch);
        }
        Vector[] copies = Copies.of(batch, 1 + assigned.length);
        held.add(Batch.of(batch.size(), copies));
        heldRows += batch.size();
        for (Vector copy : copies) {
            heldBytes += copy.flatFootprint();
        }
        return count;
    }

    /** Writes what is held, and returns how many rows that has changed. */
    long flush() {
        long count = 0;
        if (heldRows > 1 && heldBytes < MOST_BYTES_HELD && target.writeAll(firstPosition(), newColumns(), heldRows)) {
            count = heldRows;
        } else {
            for (Batch batch : held) {
                count += target.write(batch);
            }
        }
        held.clear();
        heldRows = 0;
        heldBytes = 0;
        return count;
    }

    private long firstPosition() {
        return held.get(0).column(0).getLong(0);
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

    private @Nullable Vector[] newColumns() {
        @Nullable Vector[] values = new Vector[kinds.size()];
        for (int i = 0; i < assigned.length; i++) {
            VectorBuilder all = VectorBuilder.of(kinds.get(assigned[i]), heldRows);
            for (Batch batch : held) {
                all.appendAll(batch.column(1 + i));
            }
            values[assigned[i]] = all.view();
        }
        return values;
    }
}
