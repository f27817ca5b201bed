/** Databases and the sessions on them: what a driver calls to prepare and run statements, and the transactions around those. */
@NullMarked
package io.colonnade.planner.session;

import org.jspecify.annotations.NullMarked;
