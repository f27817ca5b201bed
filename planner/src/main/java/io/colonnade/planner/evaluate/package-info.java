/** The one evaluator: expressions on batches, with three-valued logic. */
@NullMarked
package io.colonnade.planner.evaluate;

import org.jspecify.annotations.NullMarked;
