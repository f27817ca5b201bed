package io.colonnade.planner.parse;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.parse.lex.Keywords;
import io.colonnade.planner.parse.lex.TokenKind;
import io.colonnade.planner.parse.lex.Tokens;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads type names, whose spellings JSqlParser knows only in part. */
final class TypeReader {
    private static final Set<String> SPELLED_TYPES = Keywords.words(
            "timestamp time interval double character char varchar nchar national numeric decimal dec float bit");
    private static final List<String> INTERVAL_FIELDS = List.of("year", "month", "day", "hour", "minute", "second");

    private final Tokens tokens;
    private List<Integer> modifiers = List.of();

    private TypeReader(Tokens tokens) {
        this.tokens = tokens;
    }

    static TypeName read(Tokens tokens) {
        return new TypeReader(tokens).type();
    }

    /** Reads a literal such as {@code date '2020-01-01'}, or nothing. */
    static @Nullable Expression typedLiteral(Tokens tokens) {
        boolean plain = tokens.kind(tokens.peek(1).equals(".") ? 3 : 1) == TokenKind.STRING && tokens.atName();
        if (!plain && (!SPELLED_TYPES.contains(tokens.peek()) || tokens.isEscapedFunction())) {
            return null;
        }
        int first = tokens.position();
        TypeReader reader = new TypeReader(tokens);
        QualifiedName name = reader.name();
        if (tokens.kind() != TokenKind.STRING) {
            tokens.moveTo(first);
            return null;
        }
        Expression value = tokens.literal(false);
        if (name.name().equals("bpchar") && tokens.position() == first + 2) {
            reader.modifiers = List.of();
        }
        String fields = reader.intervalFields(name);
        return new Expression.Cast(value, new TypeName(name, reader.modifiers, fields, false), first);
    }

    private TypeName type() {
        QualifiedName name = name();
        String fields = intervalFields(name);
        boolean array = tokens.accept("array");
        // PostgreSQL ignores an array's declared size and number of dimensions.
        while (tokens.accept("[")) {
            if (tokens.kind() == TokenKind.NUMBER) {
                tokens.advance();
            }
            tokens.expect("]");
            array = true;
        }
        return new TypeName(name, modifiers, fields, array);
    }

    private QualifiedName name() {
        int first = tokens.position();
        if (tokens.accept("double", "precision")) {
            return new QualifiedName(null, "float8", first);
        }
        if (tokens.at("national", "character") || tokens.at("national", "char")) {
            tokens.advance();
        }
        String word = tokens.peek(1).equals(".") ? "" : tokens.peek();
        QualifiedName written = tokens.qualifiedName();
        boolean character = word.equals("character") || word.equals("char") || word.equals("nchar");
        boolean varying = (character || word.equals("bit")) && tokens.accept("varying");
        readModifiers();
        if (character && !varying && modifiers.isEmpty()) {
            modifiers = List.of(1);
        }
        String internal = switch (word) {
            case "smallint" -> "int2";
            case "int", "integer" -> "int4";
            case "bigint" -> "int8";
            case "real" -> "float4";
            case "float" -> floatingPoint(first);
            case "decimal", "dec" -> "numeric";
            case "boolean" -> "bool";
            case "character", "char", "nchar" -> varying ? "varchar" : "bpchar";
            case "time", "timestamp" -> withTimeZone() ? word + "tz" : word;
            default -> written.name();
        };
        return new QualifiedName(written.schema(), internal, first);
    }

    private boolean withTimeZone() {
        return !tokens.accept("without", "time", "zone") && tokens.accept("with", "time", "zone");
    }

    private String floatingPoint(int token) {
        int bits = modifiers.isEmpty() ? 53 : modifiers.get(0);
        modifiers = List.of();
        if (bits < 1 || bits > 53) {
            String bound = bits < 1 ? "at least 1 bit" : "less than 54 bits";
            throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "precision for type float must be " + bound).at(token);
        }
        return bits <= 24 ? "float4" : "float8";
    }

    private void readModifiers() {
        if (tokens.accept("(")) {
            List<Integer> numbers = new ArrayList<>(2);
            do {
                long number = tokens.integer();
                if (number != (int) number) {
                    throw tokens.syntaxError(tokens.position() - 1);
                }
                numbers.add((int) number);
            } while (tokens.accept(","));
            tokens.expect(")");
            modifiers = numbers;
        }
    }

    private @Nullable String intervalFields(QualifiedName type) {
        int first = type.name().equals("interval") ? INTERVAL_FIELDS.indexOf(tokens.peek()) : -1;
        if (first < 0) {
            return null;
        }
        String fields = tokens.label().text();
        if (tokens.accept("to")) {
            int last = INTERVAL_FIELDS.indexOf(tokens.peek());
            if (last <= first || (first < 2 && last > 1)) {
                throw tokens.syntaxError();
            }
            fields += " to " + tokens.label().text();
        }
        if (fields.endsWith("second")) {
            readModifiers();
        }
        return fields;
    }
}
