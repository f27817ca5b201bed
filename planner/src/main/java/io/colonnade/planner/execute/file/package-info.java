/** The scan of a file. */
@NullMarked
package io.colonnade.planner.execute.file;

import org.jspecify.annotations.NullMarked;
