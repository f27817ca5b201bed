/** Functions and operators of arrays. */
@NullMarked
package io.colonnade.planner.functions.array;

import org.jspecify.annotations.NullMarked;
