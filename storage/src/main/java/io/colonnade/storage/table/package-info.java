/** Tables as sealed segments plus a growing tail, and the versions of their rows. */
@NullMarked
package io.colonnade.storage.table;

import org.jspecify.annotations.NullMarked;
