/** What a function is to the engine. The functions themselves are declared in the packages below this one. */
@NullMarked
package io.colonnade.planner.functions;

import org.jspecify.annotations.NullMarked;
