/** SQL as written: immutable trees, shared by all texts that differ only in their literals. Positions are token numbers. */
@NullMarked
package io.colonnade.planner.syntax;

import org.jspecify.annotations.NullMarked;
