/** Functions and operators of {@code json} and {@code jsonb}. */
@NullMarked
package io.colonnade.planner.functions.json;

import org.jspecify.annotations.NullMarked;
