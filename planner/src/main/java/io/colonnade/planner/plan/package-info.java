/** Bound expressions and logical plans: immutable trees that name columns by identity, not position. */
@NullMarked
package io.colonnade.planner.plan;

import org.jspecify.annotations.NullMarked;
