/** The adapter for Hibernate 6.6 and 7. */
@NullMarked
package io.colonnade.frameworks.hibernate;

import org.jspecify.annotations.NullMarked;
