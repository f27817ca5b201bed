package io.colonnade.planner.parse;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.parse.lex.Lexer;
import io.colonnade.planner.parse.lex.TokenKind;
import io.colonnade.planner.parse.lex.TokenList;
import io.colonnade.planner.parse.lex.Tokens;
import io.colonnade.planner.syntax.Command;
import io.colonnade.planner.syntax.Definition;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Literals;
import io.colonnade.planner.syntax.ParsedStatement;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.Query;
import io.colonnade.resource.Cancellation;
import io.colonnade.resource.Heap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Turns text into statements. The position in its errors is a character offset, from zero. */
public final class Parser {
    private static final ShapeCache CACHE = new ShapeCache();
    private static final char NUMBER_MARK = 1;
    private static final char STRING_MARK = 2;
    private static final int TOKENS_PER_POLL = 64;
    private static final String[] NO_LITERALS = {};
    private static final AtomicBoolean WARMED = new AtomicBoolean();

    private Parser() {}

    /** The statements of a script; empty ones are left out. */
    public static List<ParsedStatement> parse(String script) {
        Heap.requireArray(script.length());
        Lexer lexer = new Lexer(script, 0);
        List<ParsedStatement> statements = new ArrayList<>(1);
        do {
            TokenKind first = lexer.next();
            if (first != TokenKind.END) {
                Cancellation.poll();
                statements.add(statement(script, lexer, first));
            }
        } while (!lexer.isExhausted());
        return statements;
    }

    /** For a text that can have no parameters: doubles each lone question mark, so that it reads as an operator. */
    public static String withoutMarkers(String script) {
        Lexer lexer = new Lexer(script, 0);
        StringBuilder doubled = new StringBuilder();
        int copied = 0;
        try {
            do {
                if (lexer.next() == TokenKind.OPERATOR
                        && lexer.end() - lexer.start() == 1
                        && script.charAt(lexer.start()) == '?') {
                    doubled.append(script, copied, lexer.end());
                    copied = lexer.start();
                }
            } while (!lexer.isExhausted());
        } catch (SqlError e) {
            // Parsing will meet the fault again and report it.
            return script;
        }
        return doubled.append(script, copied, script.length()).toString();
    }

    /** The texts of a script's statements. What cannot be tokenized stays in the last one, to fail when it is run. */
    public static List<String> split(String script) {
        Lexer lexer = new Lexer(script, 0);
        List<String> statements = new ArrayList<>();
        int from = 0;
        try {
            do {
                if (lexer.next() != TokenKind.END) {
                    from = lexer.start();
                    int to;
                    do {
                        to = lexer.end();
                    } while (lexer.next() != TokenKind.END);
                    statements.add(script.substring(from, to));
                }
                from = lexer.end();
            } while (!lexer.isExhausted());
        } catch (SqlError e) {
            statements.add(script.substring(from).strip());
        }
        return statements;
    }

    public static Definition<Query> query(String text) {
        List<ParsedStatement> statements = parse(text);
        if (statements.size() != 1 || !(statements.get(0).command() instanceof Query query)) {
            throw new SqlError(SqlState.SYNTAX_ERROR, "not a single query: " + text);
        }
        return new Definition<>(query, statements.get(0).literals(), text);
    }

    public static Definition<Expression> expression(String text) {
        Definition<Query> query = query("values (" + text + "\n)");
        if (query.tree().body() instanceof Query.Values values
                && values.rows().size() == 1
                && values.rows().get(0).size() == 1) {
            return new Definition<>(values.rows().get(0).get(0), query.literals(), text);
        }
        throw new SqlError(SqlState.SYNTAX_ERROR, "not a single expression: " + text);
    }

    /** Reads a name that is given in a string, as {@code nextval} takes one. */
    public static QualifiedName qualifiedName(String text) {
        Lexer lexer = new Lexer(text, 0);
        List<String> parts = new ArrayList<>(2);
        TokenKind kind;
        do {
            kind = lexer.next();
            if (kind != TokenKind.WORD && kind != TokenKind.QUOTED_NAME) {
                throw new SqlError(SqlState.INVALID_NAME, "invalid name syntax");
            }
            parts.add(lexer.value());
        } while (lexer.next() == TokenKind.PUNCTUATION && lexer.value().equals("."));
        if (!lexer.isExhausted()) {
            throw new SqlError(SqlState.INVALID_NAME, "invalid name syntax");
        }
        return Tokens.withoutDatabase(parts, SqlError.NO_POSITION);
    }

    /** Has another thread load JSqlParser's several hundred classes while the caller creates and fills its tables. */
    public static void warmUp() {
        if (!WARMED.getAndSet(true)) {
            Thread thread = new Thread(null, null, "colonnade-parser-warm-up", 0, false) {
                @Override
                public void run() {
                    parse("select a, count(*) from t join u on b = 1 where c = 1 group by a order by a");
                }
            };
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** Passes over a statement once, taking out its literals; what is left is its shape. */
    private static ParsedStatement statement(String script, Lexer lexer, TokenKind first) {
        int from = lexer.start();
        int to = from;
        int copied = from;
        StringBuilder marked = null;
        String[] texts = NO_LITERALS;
        int count = 0;
        int tokenCount = 0;
        for (TokenKind kind = first; kind != TokenKind.END; kind = lexer.next()) {
            if (++tokenCount % TOKENS_PER_POLL == 0) {
                TokenList.requireCount(tokenCount);
                Cancellation.poll();
            }
            to = lexer.end();
            if (kind.isLiteral()) {
                if (marked == null) {
                    marked = new StringBuilder(Math.min(script.length() - from, 256));
                }
                marked.append(script, copied, lexer.start())
                        .append(kind == TokenKind.NUMBER ? NUMBER_MARK : STRING_MARK);
                copied = to;
                texts = count == texts.length ? Arrays.copyOf(texts, 4 + count * 2) : texts;
                texts[count++] = lexer.value();
            }
        }
        String key = marked == null
                ? script.substring(from, to)
                : marked.append(script, copied, to).toString();
        Literals literals = count == 0 ? Literals.NONE : new Literals(texts, count);
        Shape shape = CACHE.find(key);
        if (shape == null || !shape.fits(literals)) {
            shape = read(script, from, literals);
            CACHE.put(key, shape);
        }
        return new TextStatement(shape, literals, script, from, to);
    }

    private static Shape read(String script, int from, Literals literals) {
        TokenList list = new TokenList(script, from);
        Tokens tokens = new Tokens(list);
        try {
            Command command = new CommandReader(tokens).command();
            tokens.expectEnd();
            return new Shape(command, tokens, literals);
        } catch (SqlError e) {
            throw e.movedTo(list.startOf(Math.max(e.position(), 0)));
        } catch (StackOverflowError e) {
            throw new SqlError(SqlState.STATEMENT_TOO_COMPLEX, "stack depth limit exceeded");
        }
    }
}
