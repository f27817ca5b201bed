/** Files as tables: the folder that SQL may use, and what a file format must provide. */
@NullMarked
package io.colonnade.planner.files;

import org.jspecify.annotations.NullMarked;
