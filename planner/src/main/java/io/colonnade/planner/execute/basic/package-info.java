/** The operators that need no hash table and no sort. */
@NullMarked
package io.colonnade.planner.execute.basic;

import org.jspecify.annotations.NullMarked;
