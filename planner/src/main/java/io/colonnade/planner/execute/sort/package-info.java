/** Ordering rows, wholly or just the first few. */
@NullMarked
package io.colonnade.planner.execute.sort;

import org.jspecify.annotations.NullMarked;
