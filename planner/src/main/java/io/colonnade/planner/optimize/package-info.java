/** Rewrites a bound plan into one that is cheaper to run, by small named rules. */
@NullMarked
package io.colonnade.planner.optimize;

import org.jspecify.annotations.NullMarked;
