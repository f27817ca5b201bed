/** What a statement may use: memory and time. */
@NullMarked
package io.colonnade.resource;

import org.jspecify.annotations.NullMarked;
