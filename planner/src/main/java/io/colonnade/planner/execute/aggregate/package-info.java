/** Grouping: each thread aggregates what it reads, and the threads' groups are then merged. */
@NullMarked
package io.colonnade.planner.execute.aggregate;

import org.jspecify.annotations.NullMarked;
