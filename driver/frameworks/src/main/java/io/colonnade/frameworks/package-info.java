/** Adapters that let frameworks treat Colonnade as PostgreSQL. Each framework finds its own through the class path. */
@NullMarked
package io.colonnade.frameworks;

import org.jspecify.annotations.NullMarked;
