/** PostgreSQL's lexical rules: from text to tokens. */
@NullMarked
package io.colonnade.planner.parse.lex;

import org.jspecify.annotations.NullMarked;
