package io.colonnade.planner.bind.values;

import io.colonnade.error.SqlError;
import java.util.Locale;
import java.util.Map;

/** Suggests the name that was probably meant. */
public final class NearMiss {
    private static final int MOST_EDITS = 3;

    private NearMiss() {}

    /** @param candidates each name, and how to show it */
    public static SqlError hint(SqlError error, String written, Map<String, String> candidates, String kind) {
        String closest = null;
        int fewest = Math.min(MOST_EDITS, written.length() / 2) + 1;
        for (Map.Entry<String, String> candidate : candidates.entrySet()) {
            int edits =
                    edits(written.toLowerCase(Locale.ROOT), candidate.getKey().toLowerCase(Locale.ROOT));
            if (edits < fewest) {
                fewest = edits;
                closest = candidate.getValue();
            }
        }
        return closest == null
                ? error
                : error.withHint("Perhaps you meant to reference the " + kind + " \"" + closest + "\".");
    }

    /** Levenshtein's distance. */
    private static int edits(String from, String to) {
        int[] row = new int[to.length() + 1];
        for (int j = 0; j < row.length; j++) {
            row[j] = j;
        }
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j < row.length; j++) {
                int replaced = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
