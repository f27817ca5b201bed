/** What rules are built from, and the rules for expressions, filters, projections and WITH. */
@NullMarked
package io.colonnade.planner.optimize.rewrite;

import org.jspecify.annotations.NullMarked;
