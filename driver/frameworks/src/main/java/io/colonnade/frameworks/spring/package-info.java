/** The adapters for Spring Boot 3.5 and 4, and for Spring Data JDBC. */
@NullMarked
package io.colonnade.frameworks.spring;

import org.jspecify.annotations.NullMarked;
