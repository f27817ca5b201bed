package io.colonnade.planner.parse.lex;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.resource.Cancellation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/** A cursor over the tokens of one statement, which reads words, names and literals. */
public final class Tokens {
    private static final int MAX_NESTING = 200;
    private static final int MAX_PARAMETERS = 65_535;

    private final TokenList list;
    private final BitSet readSlots = new BitSet();
    private final List<Name> databases = new ArrayList<>(0);
    private int position;
    private int parameterCount;
    private int depth;

    public Tokens(TokenList list) {
        this.list = list;
    }

    /** Whether the statement is so long that a program must have written it. */
    public boolean isLong() {
        return list.isLong();
    }

    public int parameterCount() {
        return parameterCount;
    }

    /** The slots of the literals whose values went into the tree. */
    public BitSet readSlots() {
        return readSlots;
    }

    public int position() {
        return position;
    }

    public void moveTo(int token) {
        position = token;
    }

    /** Steps over the current token and returns its number. */
    public int advance() {
        return position++;
    }

    public TokenKind kind() {
        return kind(0);
    }

    public TokenKind kind(int ahead) {
        return list.token(position + ahead).kind;
    }

    /** The current keyword or symbol; empty at a literal or quoted name. */
    public String peek() {
        return peek(0);
    }

    public String peek(int ahead) {
        TokenList.Token token = list.token(position + ahead);
        return token.kind.isLiteral() || token.kind == TokenKind.QUOTED_NAME ? "" : token.value;
    }

    public boolean isEscapedFunction() {
        return list.token(position).escaped;
    }

    /** Whether nothing stands between the current token and the one before it. */
    public boolean isAdjacent() {
        return list.startOf(position) == list.endOf(position - 1);
    }

    /** How far ahead the parenthesis closes that opens {@code ahead} tokens from here. */
    public int closing(int ahead) {
        return list.token(position + ahead).link - position;
    }

    public boolean at(String word) {
        return peek().equals(word);
    }

    public boolean at(String first, String second) {
        return at(first) && peek(1).equals(second);
    }

    public boolean accept(String word) {
        boolean found = at(word);
        position += found ? 1 : 0;
        return found;
    }

    /** Takes all of the words or none. */
    public boolean accept(String... words) {
        for (int i = 0; i < words.length; i++) {
            if (!peek(i).equals(words[i])) {
                return false;
            }
        }
        position += words.length;
        return true;
    }

    public void expect(String... words) {
        for (String word : words) {
            if (!accept(word)) {
                throw syntaxError();
            }
        }
    }

    public void expectEnd() {
        if (kind() != TokenKind.END) {
            throw syntaxError();
        }
    }

    public boolean atName() {
        return kind() == TokenKind.QUOTED_NAME || (kind() == TokenKind.WORD && Keywords.canNameColumn(peek()));
    }

    public Name name() {
        if (!atName()) {
            throw syntaxError();
        }
        return label();
    }

    /** A name in a place where reserved words are allowed too. */
    public Name label() {
        if (kind() != TokenKind.WORD && kind() != TokenKind.QUOTED_NAME) {
            throw syntaxError();
        }
        return new Name(list.token(position).value, position++);
    }

    public List<String> dottedName() {
        List<String> parts = new ArrayList<>(2);
        parts.add(name().text());
        while (accept(".")) {
            parts.add(label().text());
        }
        return parts;
    }

    public QualifiedName qualifiedName() {
        int first = position;
        return qualified(dottedName(), first);
    }

    /** The database names that stood before schema names. */
    public List<Name> databases() {
        return databases;
    }

    public QualifiedName qualified(List<String> parts, int token) {
        if (parts.size() == 3) {
            databases.add(new Name(parts.get(0), token));
        }
        return withoutDatabase(parts, token);
    }

    public static QualifiedName withoutDatabase(List<String> parts, int token) {
        int count = parts.size();
        if (count > 3) {
            String message = "improper qualified name (too many dotted names): " + String.join(".", parts);
            throw new SqlError(SqlState.SYNTAX_ERROR, message).at(token);
        }
        return new QualifiedName(count > 1 ? parts.get(count - 2) : null, parts.get(count - 1), token);
    }

    /** A table's name. Nothing inherits, so ONLY changes nothing. */
    public QualifiedName tableName() {
        accept("only");
        return qualifiedName();
    }

    public List<QualifiedName> tableNames() {
        List<QualifiedName> names = new ArrayList<>();
        do {
            names.add(tableName());
        } while (accept(","));
        return names;
    }

    public List<Name> names() {
        List<Name> names = new ArrayList<>();
        do {
            names.add(name());
        } while (accept(","));
        return names;
    }

    public List<Name> columnList() {
        expect("(");
        List<Name> names = names();
        expect(")");
        return names;
    }

    public List<Name> optionalColumnList() {
        return at("(") ? columnList() : List.of();
    }

    public Expression.Literal literal(boolean negated) {
        TokenList.Token token = list.token(position);
        return new Expression.Literal(token.link, token.kind == TokenKind.NUMBER, negated, position++);
    }

    public Expression.Parameter parameter() {
        String value = list.token(position).value;
        int number = parameterCount + 1;
        if (kind() == TokenKind.NUMBERED_PARAMETER) {
            number = value.length() > 9 ? 0 : Integer.parseInt(value.substring(1));
        }
        if (number == 0) {
            throw new SqlError(SqlState.UNDEFINED_PARAMETER, "there is no parameter " + value).at(position);
        } else if (number > MAX_PARAMETERS) {
            String message = "a statement can have at most " + MAX_PARAMETERS + " parameters";
            throw new SqlError(SqlState.PROGRAM_LIMIT_EXCEEDED, message).at(position);
        }
        parameterCount = Math.max(parameterCount, number);
        return new Expression.Parameter(number - 1, position++);
    }

    public String string() {
        return read(TokenKind.STRING);
    }

    public long integer() {
        String sign = sign();
        int token = position;
        String digits = sign + read(TokenKind.NUMBER);
        try {
            return Long.parseLong(digits);
        } catch (NumberFormatException e) {
            throw syntaxError(token);
        }
    }

    /** The value of an option or setting: a word, string or signed number. */
    public String optionValue() {
        if (kind() == TokenKind.STRING) {
            return string();
        }
        return kind() == TokenKind.WORD || kind() == TokenKind.QUOTED_NAME
                ? label().text()
                : sign() + read(TokenKind.NUMBER);
    }

    private String sign() {
        return !accept("+") && accept("-") ? "-" : "";
    }

    private String read(TokenKind expected) {
        if (kind() != expected) {
            throw syntaxError();
        }
        TokenList.Token token = list.token(position++);
        readSlots.set(token.link);
        return token.value;
    }

    public void descend() {
        Cancellation.poll();
        if (++depth > MAX_NESTING) {
            throw tooDeep(MAX_NESTING);
        }
    }

    public SqlError tooDeep(int levels) {
        return new SqlError(SqlState.STATEMENT_TOO_COMPLEX, "statement is nested more than " + levels + " levels deep")
                .at(position);
    }

    public void ascend() {
        depth--;
    }

    public SqlError syntaxError() {
        return syntaxError(position);
    }

    public SqlError syntaxError(int token) {
        return list.syntaxError(token);
    }

    public SqlError unsupported(String feature) {
        return SqlError.unsupported(feature).at(position);
    }

    /** Refuses the current word by name if it is one of the given ones, which PostgreSQL has at this place. */
    public void refuse(String context, String spacedWords) {
        if (kind() == TokenKind.WORD && (" " + spacedWords + " ").contains(" " + peek() + " ")) {
            throw unsupported(context + peek().toUpperCase(Locale.ROOT));
        }
    }
}
