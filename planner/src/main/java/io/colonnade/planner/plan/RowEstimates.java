package io.colonnade.planner.plan;

/** How many rows the nodes of a plan are expected to give. */
public interface RowEstimates {
    double rows(Plan plan);
}
