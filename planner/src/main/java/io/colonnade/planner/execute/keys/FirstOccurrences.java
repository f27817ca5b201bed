package io.colonnade.planner.execute.keys;

import io.colonnade.planner.plan.Expr;
import io.colonnade.resource.MemoryAccount;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.List;

/** Picks out, batch after batch, the rows whose key has not come before. */
public final class FirstOccurrences {
    private final KeyTable table;
    private final Scratch scratch = new Scratch();

    public FirstOccurrences(List<? extends Expr> plainKeys, MemoryAccount memory) {
        table = new KeyTable(plainKeys, 0, memory);
    }

    /** Writes those rows, and returns how many they are. */
    public int select(Vector[] keys, int count, int[] rows) {
        int[] ids = scratch.ints(count);
        int known = table.size();
        table.add(keys, count, ids);
        return among(ids, count, known, rows);
    }

    /** The same, for ids that a table of {@code known} keys has just given out. */
    public static int among(int[] ids, int count, int known, int[] rows) {
        int found = 0;
        for (int row = 0; row < count; row++) {
            if (ids[row] == known + found) {
                rows[found++] = row;
            }
        }
        return found;
    }
}
