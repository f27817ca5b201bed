/** CSV on FastCSV: read in parallel chunks, by PostgreSQL's rules for COPY or leniently for queries, and written. */
@NullMarked
package io.colonnade.planner.files.csv;

import org.jspecify.annotations.NullMarked;
