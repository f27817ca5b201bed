/** The adapter for Flyway 11 and 12. It needs only {@code flyway-core}. */
@NullMarked
package io.colonnade.frameworks.flyway;

import org.jspecify.annotations.NullMarked;
