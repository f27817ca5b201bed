/** Columns of values in memory: three physical kinds in a few shapes, and their builders. */
@NullMarked
package io.colonnade.storage.vector;

import org.jspecify.annotations.NullMarked;
