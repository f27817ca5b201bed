/** Writes and reads dates and numbers by PostgreSQL's templates. */
@NullMarked
package io.colonnade.planner.functions.format;

import org.jspecify.annotations.NullMarked;
