/** How types, names and strings are written out for other programs. */
@NullMarked
package io.colonnade.planner.types.describe;

import org.jspecify.annotations.NullMarked;
