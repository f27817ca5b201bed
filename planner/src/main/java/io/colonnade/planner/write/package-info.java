/** Statements that change or lock rows, and the constraints that they must keep. */
@NullMarked
package io.colonnade.planner.write;

import org.jspecify.annotations.NullMarked;
