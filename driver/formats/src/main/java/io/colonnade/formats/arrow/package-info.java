/** Arrow's IPC files and streams, read and written on the heap. */
@NullMarked
package io.colonnade.formats.arrow;

import org.jspecify.annotations.NullMarked;
