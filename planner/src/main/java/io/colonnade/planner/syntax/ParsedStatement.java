package io.colonnade.planner.syntax;

import java.util.List;

/** A shared tree together with what belongs to one text. */
public interface ParsedStatement {
    /** While the parser's cache holds it, the same object for every text of one shape. */
    Command command();

    Literals literals();

    int parameterCount();

    /** The database names that qualify other names. The tree leaves them out, since a connection sees only one. */
    List<Name> databases();

    /** This statement's part of the text that was parsed, without the semicolon. */
    String text();

    /** Where a token starts in the whole text that was parsed, from zero. */
    int offsetOf(int token);

    <T> Definition<T> keep(Fragment<T> fragment);
}
