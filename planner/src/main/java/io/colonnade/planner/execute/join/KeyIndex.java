package io.colonnade.planner.execute.join;

import io.colonnade.storage.vector.Vector;

/** Numbers the distinct keys of a build side, and finds a probe row's key among them. */
interface KeyIndex {
    /** All ids are below this. */
    int idLimit();

    int distinctKeys();

    /** The key id of each row that was indexed, in the order given. */
    int[] idsOfIndexedRows();

    /** A look-up for one thread. */
    Lookup lookup();

    String describe();

    interface Lookup {
        /** Writes the rows whose key is present and their ids, side by side, and returns how many they are. */
        int find(Vector[] keys, int count, int[] rows, int[] ids);
    }
}
