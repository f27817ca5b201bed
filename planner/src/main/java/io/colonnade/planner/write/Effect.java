package io.colonnade.planner.write;

import io.colonnade.planner.plan.Plan;
import java.util.List;

/** A part of a statement that changes or locks rows. It is bound once, for one version of the catalog, and run often. */
public interface Effect {
    /** Takes the table locks that it needs. Needs the latch. */
    void lockTables();

    /** The plans that it reads, subqueries of single rows included. */
    List<Plan> plans();

    /** Whether it changes rows, as opposed to only locking them. */
    boolean writes();

    /** Returns the number of rows affected. */
    long run();

    /** The rows that the latest run gave. */
    Output output();
}
