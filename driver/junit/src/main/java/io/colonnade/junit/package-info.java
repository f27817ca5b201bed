/** A JUnit 5 extension that gives each test a database of its own. */
@NullMarked
package io.colonnade.junit;

import org.jspecify.annotations.NullMarked;
