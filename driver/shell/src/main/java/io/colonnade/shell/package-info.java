/** The command-line shell. */
@NullMarked
package io.colonnade.shell;

import org.jspecify.annotations.NullMarked;
