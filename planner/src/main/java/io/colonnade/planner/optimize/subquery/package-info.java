/** Turns subqueries into joins. */
@NullMarked
package io.colonnade.planner.optimize.subquery;

import org.jspecify.annotations.NullMarked;
