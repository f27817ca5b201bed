/** Estimates how many rows and distinct values the parts of a plan give. */
@NullMarked
package io.colonnade.planner.optimize.estimate;

import org.jspecify.annotations.NullMarked;
