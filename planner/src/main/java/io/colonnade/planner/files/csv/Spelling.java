package io.colonnade.planner.files.csv;

import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;

/**
 * How one column's values are written.
 *
 * @param guessed whether the type came from the first values, so that one which it would change must be refused
 * @param dateOrder one of the orders of {@link Moment}, or all if no value has needed one
 */
record Spelling(SqlType type, boolean guessed, char decimalMark, int dateOrder) {
    static final Spelling TEXT = new Spelling(Types.TEXT, true, '.', Moment.ANY_ORDER);
}
