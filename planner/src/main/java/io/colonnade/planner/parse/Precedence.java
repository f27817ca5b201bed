package io.colonnade.planner.parse;

/** PostgreSQL's levels of operators, from the loosest to the tightest. */
enum Precedence {
    NONE,
    OR,
    AND,
    NOT,
    IS,
    COMPARISON,
    /** BETWEEN, IN, LIKE and their kin. */
    PREDICATE,
    ESCAPE,
    OTHER,
    ADDITION,
    MULTIPLICATION,
    EXPONENT,
    AT_TIME_ZONE,
    COLLATE,
    SIGN,
    /** Subscripts and casts. */
    SUFFIX;

    static Precedence ofInfix(String symbol) {
        return switch (symbol) {
            case "=", "<>", "<", "<=", ">", ">=" -> COMPARISON;
            case "+", "-" -> ADDITION;
            case "*", "/", "%" -> MULTIPLICATION;
            case "^" -> EXPONENT;
            default -> OTHER;
        };
    }
}
