package io.colonnade.planner.parse.lex;

/** The lexical classes of PostgreSQL's SQL. */
public enum TokenKind {
    /** A keyword or an unquoted name. */
    WORD,
    QUOTED_NAME,
    NUMBER,
    STRING,
    /** {@code $1}. A question mark is an operator until its place shows that it is a parameter. */
    NUMBERED_PARAMETER,
    OPERATOR,
    PUNCTUATION,
    /** A semicolon or the end of the text. */
    END;

    public boolean isLiteral() {
        return this == NUMBER || this == STRING;
    }
}
