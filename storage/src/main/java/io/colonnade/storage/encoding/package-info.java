/** The packed forms of a column within one segment, and the choice between them. */
@NullMarked
package io.colonnade.storage.encoding;

import org.jspecify.annotations.NullMarked;
