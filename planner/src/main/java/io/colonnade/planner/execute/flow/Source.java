package io.colonnade.planner.execute.flow;

/** An open operator's rows, in numbered pieces (morsels) that threads read independently. */
public interface Source {
    int morselCount();

    /** A reader for one thread. */
    Cursor cursor();

    /** The first morsel after this one that may be read only when all before it have been read to their end. */
    default int phaseEnd(int morsel) {
        return morselCount();
    }
}
