/** Functions of text and binary strings, and pattern matching. */
@NullMarked
package io.colonnade.planner.functions.text;

import org.jspecify.annotations.NullMarked;
