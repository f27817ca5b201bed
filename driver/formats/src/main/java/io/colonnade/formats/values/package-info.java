/** What Parquet and Arrow share: how their values become ours, and ours theirs. */
@NullMarked
package io.colonnade.formats.values;

import org.jspecify.annotations.NullMarked;
