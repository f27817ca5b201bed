/** Runs small statements straight from indexes, without the optimizer. Its plans are compiled once and reused. */
@NullMarked
package io.colonnade.planner.keyed;

import org.jspecify.annotations.NullMarked;
