/** The ordered, copy-on-write structure behind keys and indexes. */
@NullMarked
package io.colonnade.storage.index;

import org.jspecify.annotations.NullMarked;
