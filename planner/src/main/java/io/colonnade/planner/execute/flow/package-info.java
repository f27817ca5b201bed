/** What all operators share: how batches flow from one to the next, and how threads divide the work. */
@NullMarked
package io.colonnade.planner.execute.flow;

import org.jspecify.annotations.NullMarked;
