/** Numbering distinct keys: the table behind grouping, DISTINCT and hash joins. */
@NullMarked
package io.colonnade.planner.execute.keys;

import org.jspecify.annotations.NullMarked;
