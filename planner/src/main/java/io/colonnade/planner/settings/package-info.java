/** What a URL asks for, and what SET changes. */
@NullMarked
package io.colonnade.planner.settings;

import org.jspecify.annotations.NullMarked;
