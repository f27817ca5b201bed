/** Window functions: the rows are sorted once, and stretches of whole partitions are then computed side by side. */
@NullMarked
package io.colonnade.planner.execute.window;

import org.jspecify.annotations.NullMarked;
