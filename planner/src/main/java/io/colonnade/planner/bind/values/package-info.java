/** The parts of binding that need no scope: literals, parameters, conversions, comparisons and the names of results. */
@NullMarked
package io.colonnade.planner.bind.values;

import org.jspecify.annotations.NullMarked;
