package io.colonnade.planner.plan;

/** A stored table as a plan refers to it. It holds no rows, so a plan can serve many executions and forks. */
public interface Relation {
    String name();
}
