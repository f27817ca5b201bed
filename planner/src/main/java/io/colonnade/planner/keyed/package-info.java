/** Runs small statements straight from indexes, with neither optimizer nor executor. Its plans are compiled once and reused. */
@NullMarked
package io.colonnade.planner.keyed;

import org.jspecify.annotations.NullMarked;
