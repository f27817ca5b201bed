/** Reading tables: conditions first, and the other columns only for the rows that pass. */
@NullMarked
package io.colonnade.planner.execute.scan;

import org.jspecify.annotations.NullMarked;
