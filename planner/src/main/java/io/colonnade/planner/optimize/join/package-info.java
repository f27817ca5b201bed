/** Chooses the order of joins, and gives keys to those that have none. */
@NullMarked
package io.colonnade.planner.optimize.join;

import org.jspecify.annotations.NullMarked;
