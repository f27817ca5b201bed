/** One database file as checksummed blocks, a header and a write-ahead log. It knows nothing of what they hold. */
@NullMarked
package io.colonnade.storage.file;

import org.jspecify.annotations.NullMarked;
