/** What SQL does with files: the functions that read them, COPY in both directions, and the tables of a folder. */
@NullMarked
package io.colonnade.planner.transfer;

import org.jspecify.annotations.NullMarked;
