/** Functions of the session: sequences, settings, locks, and those that apply to any type. */
@NullMarked
package io.colonnade.planner.functions.system;

import org.jspecify.annotations.NullMarked;
