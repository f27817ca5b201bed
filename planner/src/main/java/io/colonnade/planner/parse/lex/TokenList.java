package io.colonnade.planner.parse.lex;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.resource.Cancellation;
import io.colonnade.resource.Heap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The tokens of one statement, with JDBC's escapes expanded and its parentheses paired. */
public final class TokenList {
    private static final int MAX_TOKENS = 10_000_000;
    private static final int LONG_STATEMENT_TOKENS = 2_000;
    private static final int MAX_QUOTED_CHARACTERS = 60;

    static final class Token {
        final TokenKind kind;
        final String value;
        final int start;
        final int end;
        /** A literal's slot, or the number of the token that closes an opening parenthesis. */
        int link;
        /** Whether this is the name in a JDBC function escape. */
        boolean escaped;

        Token(TokenKind kind, String value, int start, int end) {
            this.kind = kind;
            this.value = value;
            this.start = start;
            this.end = end;
        }
    }

    private final String text;
    private final List<Token> tokens = new ArrayList<>();

    /** Reads the statement that starts at {@code from}. */
    public TokenList(String text, int from) {
        this.text = text;
        Lexer lexer = new Lexer(text, from);
        Deque<Token> open = new ArrayDeque<>();
        int slots = 0;
        int escapes = 0;
        TokenKind kind;
        do {
            kind = lexer.next();
            Token token = add(kind, lexer.value(), lexer);
            if (kind.isLiteral()) {
                token.link = slots++;
            } else if (kind == TokenKind.PUNCTUATION) {
                char mark = token.value.charAt(0);
                if (mark == '(') {
                    open.push(token);
                } else if (mark == ')' && !open.isEmpty()) {
                    open.pop().link = tokens.size() - 1;
                } else if (mark == '{') {
                    tokens.remove(tokens.size() - 1);
                    expandEscape(lexer);
                    escapes++;
                } else if (mark == '}' && escapes > 0) {
                    tokens.remove(tokens.size() - 1);
                    escapes--;
                }
            }
        } while (kind != TokenKind.END);
        if (escapes > 0) {
            throw errorNear("unterminated JDBC escape", text, lexer.start(), lexer.end())
                    .at(lexer.start());
        }
        for (Token unclosed : open) {
            unclosed.link = tokens.size() - 1;
        }
    }

    private Token add(TokenKind kind, String value, Lexer lexer) {
        Cancellation.poll();
        requireCount(tokens.size());
        if ((tokens.size() + 1) % LONG_STATEMENT_TOKENS == 0) {
            // The list is about to grow, and so will others that hold something for each token.
            Heap.requireArray((long) Long.BYTES * tokens.size());
        }
        Token token = new Token(kind, value, lexer.start(), lexer.end());
        tokens.add(token);
        return token;
    }

    public static void requireCount(int count) {
        if (count > MAX_TOKENS) {
            throw new SqlError(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "a statement can have at most " + MAX_TOKENS + " tokens");
        }
    }

    boolean isLong() {
        return tokens.size() > LONG_STATEMENT_TOKENS;
    }

    private void expandEscape(Lexer lexer) {
        String word = lexer.next() == TokenKind.WORD ? lexer.value() : "";
        switch (word) {
            case "d" -> add(TokenKind.WORD, "date", lexer);
            case "t" -> add(TokenKind.WORD, "time", lexer);
            case "ts" -> add(TokenKind.WORD, "timestamp", lexer);
            case "escape", "limit" -> add(TokenKind.WORD, word, lexer);
            case "oj" -> {}
            case "call" -> {
                add(TokenKind.WORD, "select", lexer);
                add(TokenKind.OPERATOR, "*", lexer);
                add(TokenKind.WORD, "from", lexer);
            }
            default -> {
                if (!word.equals("fn") || lexer.next() != TokenKind.WORD) {
                    throw errorNear("syntax error", text, lexer.start(), lexer.end())
                            .at(lexer.start());
                }
                add(TokenKind.WORD, lexer.value(), lexer).escaped = true;
            }
        }
    }

    Token token(int number) {
        return tokens.get(Math.min(number, tokens.size() - 1));
    }

    public int startOf(int token) {
        return token(token).start;
    }

    public int endOf(int token) {
        return token(token).end;
    }

    SqlError syntaxError(int token) {
        return errorNear("syntax error", text, startOf(token), endOf(token)).at(token);
    }

    static SqlError errorNear(String problem, String text, int from, int to) {
        String near = text.substring(from, Math.min(to, from + MAX_QUOTED_CHARACTERS));
        String place = near.isEmpty() ? " at end of input" : " at or near \"" + near + "\"";
        return new SqlError(SqlState.SYNTAX_ERROR, problem + place);
    }
}
