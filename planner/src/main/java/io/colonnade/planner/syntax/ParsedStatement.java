package io.colonnade.planner.syntax;

/** A shared tree together with what belongs to one text. */
public interface ParsedStatement {
    /** While the parser's cache holds it, the same object for every text of one shape. */
    Command command();

    Literals literals();

    int parameterCount();

    /** This statement's part of the text that was parsed, without the semicolon. */
    String text();

    /** Where a token starts in the whole text that was parsed, from zero. */
    int offsetOf(int token);

    <T> Definition<T> keep(Fragment<T> fragment);
}
