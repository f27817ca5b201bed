/** The rules for aggregates and groupings. */
@NullMarked
package io.colonnade.planner.optimize.grouping;

import org.jspecify.annotations.NullMarked;
