/** Parquet files, read and written without Hadoop. */
@NullMarked
package io.colonnade.formats.parquet;

import org.jspecify.annotations.NullMarked;
