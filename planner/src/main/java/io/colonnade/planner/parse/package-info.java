/** From text to syntax trees. JSqlParser parses queries and expressions, fed by a lexer that has PostgreSQL's rules. */
@NullMarked
package io.colonnade.planner.parse;

import org.jspecify.annotations.NullMarked;
