/** The JDBC driver: a thin layer over a session, which behaves as PostgreSQL's own driver does. */
@NullMarked
package io.colonnade.jdbc;

import org.jspecify.annotations.NullMarked;
