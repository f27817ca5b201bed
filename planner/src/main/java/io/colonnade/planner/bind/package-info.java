/** From syntax to plans: resolves names, types and functions as PostgreSQL does, and lowers SQL to a few operators. */
@NullMarked
package io.colonnade.planner.bind;

import org.jspecify.annotations.NullMarked;
