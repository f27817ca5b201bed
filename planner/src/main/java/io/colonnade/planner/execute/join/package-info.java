/** The one hash join, in its three forms: pairs, marked probe rows and marked build rows. */
@NullMarked
package io.colonnade.planner.execute.join;

import org.jspecify.annotations.NullMarked;
