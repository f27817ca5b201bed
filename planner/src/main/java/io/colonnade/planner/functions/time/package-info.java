/** Functions of dates, times and intervals. */
@NullMarked
package io.colonnade.planner.functions.time;

import org.jspecify.annotations.NullMarked;
