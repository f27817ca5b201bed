/** How a database file holds the catalog and the values that are objects. Released files depend on every byte of it. */
@NullMarked
package io.colonnade.planner.stored;

import org.jspecify.annotations.NullMarked;
