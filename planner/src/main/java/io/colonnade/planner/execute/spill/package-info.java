/** Sorts, groupings, windows and joins that outgrow the memory budget: they run in parts, through a temporary file. */
@NullMarked
package io.colonnade.planner.execute.spill;

import org.jspecify.annotations.NullMarked;
