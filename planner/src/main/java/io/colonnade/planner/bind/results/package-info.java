/** What binding gives its callers beside a plan. */
@NullMarked
package io.colonnade.planner.bind.results;

import org.jspecify.annotations.NullMarked;
