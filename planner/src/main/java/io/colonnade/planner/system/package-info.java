/** The views of {@code information_schema} and {@code pg_catalog}, which describe the catalog to tools. */
@NullMarked
package io.colonnade.planner.system;

import org.jspecify.annotations.NullMarked;
