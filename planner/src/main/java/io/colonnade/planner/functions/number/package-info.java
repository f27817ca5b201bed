/** Arithmetic and mathematical functions. */
@NullMarked
package io.colonnade.planner.functions.number;

import org.jspecify.annotations.NullMarked;
