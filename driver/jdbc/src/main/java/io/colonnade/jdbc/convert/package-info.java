/** Converts the engine's values and errors to those of JDBC, and back. Public only for the driver's own use. */
@NullMarked
package io.colonnade.jdbc.convert;

import org.jspecify.annotations.NullMarked;
