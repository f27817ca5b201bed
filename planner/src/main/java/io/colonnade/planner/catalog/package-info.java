/** Immutable definitions of a database's schemas, tables, views, sequences and types, and their look-up by name. */
@NullMarked
package io.colonnade.planner.catalog;

import org.jspecify.annotations.NullMarked;
