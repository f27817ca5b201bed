/** The adapter for Liquibase 4. */
@NullMarked
package io.colonnade.frameworks.liquibase;

import org.jspecify.annotations.NullMarked;
