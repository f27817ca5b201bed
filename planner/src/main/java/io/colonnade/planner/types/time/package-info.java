/** The calendar, the clock, time zones and spans of time, apart from the SQL types that hold them. */
@NullMarked
package io.colonnade.planner.types.time;

import org.jspecify.annotations.NullMarked;
