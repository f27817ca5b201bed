/** Turns an optimized plan into operators and runs them. */
@NullMarked
package io.colonnade.planner.execute;

import org.jspecify.annotations.NullMarked;
