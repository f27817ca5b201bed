/** Finds the function, operator or aggregate for a name and the types of its arguments. */
@NullMarked
package io.colonnade.planner.functions.registry;

import org.jspecify.annotations.NullMarked;
