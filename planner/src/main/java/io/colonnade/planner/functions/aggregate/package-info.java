/** Aggregate functions, on Java values. */
@NullMarked
package io.colonnade.planner.functions.aggregate;

import org.jspecify.annotations.NullMarked;
