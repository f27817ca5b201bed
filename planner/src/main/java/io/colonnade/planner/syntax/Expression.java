package io.colonnade.planner.syntax;

import io.colonnade.error.SqlError;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An expression as written, with PostgreSQL's precedence. */
public sealed interface Expression {
    /** The token that an error about this expression points to. */
    int token();

    /** A number or string, whose text is in {@link Literals}. */
    record Literal(int slot, boolean number, boolean negated, int token) implements Expression {}

    /** A string that the grammar supplies, such as the field of an EXTRACT. */
    record Text(String value, int token) implements Expression {}

    record Null(int token) implements Expression {}

    record Bool(boolean value, int token) implements Expression {}

    /** The word DEFAULT, which only INSERT, UPDATE and MERGE accept. */
    record Default(int token) implements Expression {}

    /** Numbered from zero. */
    record Parameter(int index, int token) implements Expression {}

    /** A column, after its table and schema if they were given. */
    record Reference(List<String> parts, int token) implements Expression {
        public String name() {
            return parts.get(parts.size() - 1);
        }
    }

    /** {@code *} or {@code t.*}. */
    record Star(List<String> qualifier, int token) implements Expression {}

    /** Any operator made of symbols, comparisons included; LIKE is {@code ~~}. A prefix one has no left side. */
    record Operator(String symbol, @Nullable Expression left, Expression right, int token) implements Expression {}

    record And(List<Expression> operands, int token) implements Expression {}

    record Or(List<Expression> operands, int token) implements Expression {}

    record Not(Expression operand, int token) implements Expression {}

    record Is(Expression operand, Test test, boolean negated, int token) implements Expression {}

    enum Test {
        NULL,
        TRUE,
        FALSE,
        UNKNOWN
    }

    record Distinct(Expression left, Expression right, boolean negated, int token) implements Expression {}

    record Between(Expression value, Expression low, Expression high, boolean symmetric, int token)
            implements Expression {}

    record In(Expression value, List<Expression> members, int token) implements Expression {}

    /** {@code left op ANY (source)} or ALL, over a {@link Subquery} or an array. IN (query) is {@code = ANY}. */
    record Quantified(String symbol, Expression left, boolean all, Expression source, int token)
            implements Expression {}

    record Subquery(Query query, int token) implements Expression {}

    record Exists(Query query, int token) implements Expression {}

    record Case(
            @Nullable Expression subject,
            List<When> arms,
            @Nullable Expression otherwise,
            int token) implements Expression {}

    record When(Expression condition, Expression result) {}

    /** Also a typed literal such as {@code date '2020-01-01'}. */
    record Cast(Expression operand, TypeName type, int token) implements Expression {}

    record Collate(Expression operand, String collation, int token) implements Expression {
        /** Text has one order here, that of its code points; these are PostgreSQL's names for it. */
        public static void requireSupported(String collation, int token) {
            if (!Set.of("C", "POSIX", "default", "ucs_basic", "C.utf8").contains(collation)) {
                throw SqlError.unsupported("collation \"" + collation + "\"").at(token);
            }
        }
    }

    record Row(List<Expression> fields, int token) implements Expression {}

    record ArrayOf(List<Expression> elements, int token) implements Expression {}

    record ArrayQuery(Query query, int token) implements Expression {}

    record Subscript(Expression array, Expression index, int token) implements Expression {}

    record Slice(
            Expression array,
            @Nullable Expression from,
            @Nullable Expression to,
            int token) implements Expression {}

    /** {@code (row).name}. */
    record FieldOf(Expression row, String name, int token) implements Expression {}

    /** An argument written {@code name => value}. */
    record Named(String name, Expression value, int token) implements Expression {}

    /** ROLLUP, CUBE or GROUPING SETS, in a GROUP BY. A {@link Row} among the members is a list of keys. */
    record Grouping(GroupingKind kind, List<Expression> members, int token) implements Expression {}

    enum GroupingKind {
        ROLLUP,
        CUBE,
        SETS
    }

    /**
     * A call. The standard's special forms arrive as the calls that PostgreSQL makes of them (extract, substring,
     * btrim, position, overlay, timezone, like_escape), and words such as CURRENT_DATE as calls of that name. The only
     * argument of {@code count(*)} is a {@link Star}.
     */
    record Call(
            QualifiedName name,
            List<Expression> arguments,
            boolean distinct,
            List<Ordering> order,
            boolean withinGroup,
            @Nullable Expression filter,
            @Nullable WindowSpec over)
            implements Expression {

        public static Call of(String name, List<Expression> arguments, int token) {
            return new Call(new QualifiedName(null, name, token), arguments, false, List.of(), false, null, null);
        }

        @Override
        public int token() {
            return name.token();
        }
    }
}
