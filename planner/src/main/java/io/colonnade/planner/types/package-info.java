/** SQL types: how each holds its values, orders them, and reads and writes their text. */
@NullMarked
package io.colonnade.planner.types;

import org.jspecify.annotations.NullMarked;
