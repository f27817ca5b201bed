/** Statements that change the catalog, and the storage that goes with it. */
@NullMarked
package io.colonnade.planner.schema;

import org.jspecify.annotations.NullMarked;
