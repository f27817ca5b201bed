/** The one exception that every layer raises, and PostgreSQL's codes for it. */
@NullMarked
package io.colonnade.error;

import org.jspecify.annotations.NullMarked;
