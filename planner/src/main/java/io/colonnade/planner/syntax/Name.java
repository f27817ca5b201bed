package io.colonnade.planner.syntax;

/** An identifier, already folded to lower case unless it was quoted. */
public record Name(String text, int token) {
    @Override
    public String toString() {
        return text;
    }
}
