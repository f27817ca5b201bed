package io.colonnade.planner.bind.values;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.CommonTypes;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.types.RowType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares bound values and rows, after bringing them to one representation. */
public final class Comparisons {
    private final Coercions coercions;

    public Comparisons(Coercions coercions) {
        this.coercions = coercions;
    }

    public static @Nullable Comparison named(String symbol) {
        return switch (symbol) {
            case "=" -> Comparison.EQUAL;
            case "<>" -> Comparison.NOT_EQUAL;
            case "<" -> Comparison.LESS;
            case "<=" -> Comparison.LESS_OR_EQUAL;
            case ">" -> Comparison.GREATER;
            case ">=" -> Comparison.GREATER_OR_EQUAL;
            default -> null;
        };
    }

    /** Any operator with two operands. */
    public Expr operator(String symbol, Expr left, Expr right) {
        Comparison comparison = named(symbol);
        if (comparison != null) {
            return compare(comparison, left, right);
        }
        return symbol.startsWith("!~")
                ? new Expr.Not(coercions.operator(symbol.substring(1), left, right))
                : coercions.operator(symbol, left, right);
    }

    public Expr compare(Comparison comparison, Expr left, Expr right) {
        if (left.type() instanceof RowType row
                && right.type() instanceof RowType same
                && row.isComparable()
                && row.fields().equals(same.fields())) {
            return new Expr.Compare(comparison, left, right);
        }
        Expr one = coercions.resolvedLike(left, right.type());
        Expr other = coercions.resolvedLike(right, one.type());
        SqlType type = type(comparison, one.type(), other.type());
        return new Expr.Compare(comparison, represented(one, type), represented(other, type));
    }

    /** The values at the one type in which each can be compared with the first. */
    public List<Expr> aligned(List<Expr> values) {
        SqlType known = Types.UNKNOWN;
        for (int i = 0; i < values.size() && known.id() == TypeId.UNKNOWN; i++) {
            known = values.get(i).type();
        }
        for (Expr value : values) {
            known = Coercions.isUnknown(value) ? known : type(Comparison.EQUAL, known, value.type());
        }
        List<Expr> typed = new ArrayList<>(values.size());
        SqlType type = null;
        for (Expr value : values) {
            Expr resolved = coercions.resolvedLike(value, known);
            type = type(Comparison.EQUAL, type == null ? resolved.type() : type, resolved.type());
            typed.add(resolved);
        }
        return coercions.castAll(typed, requireNonNull(type));
    }

    public Expr in(Expr value, List<Expr> members) {
        List<Expr> operands = new ArrayList<>(members.size() + 1);
        operands.add(value);
        for (Expr member : members) {
            // A list takes real or varchar from its left side, where one comparison is made in double precision or
            // text.
            boolean narrowed =
                    value.type().id() == TypeId.REAL && member.type().id().isExact();
            boolean varying = value.type().id() == TypeId.VARCHAR
                    && member instanceof Expr.Parameter
                    && Coercions.isUnknown(member);
            operands.add(
                    narrowed || varying ? coercions.cast(member, value.type().base()) : member);
        }
        operands = aligned(operands);
        operands.set(
                0,
                represented(
                        coercions.resolvedLike(value, operands.get(0).type()),
                        operands.get(0).type()));
        return new Expr.InList(operands);
    }

    public Expr rows(Comparison comparison, List<Expr> left, List<Expr> right) {
        if (left.size() != right.size()) {
            throw new SqlError(SqlState.SYNTAX_ERROR, "unequal number of entries in row expressions");
        } else if (left.isEmpty()) {
            throw new SqlError(SqlState.FEATURE_NOT_SUPPORTED, "cannot compare rows of zero length");
        }
        List<Expr> pairs = new ArrayList<>();
        for (int i = 0; i < left.size(); i++) {
            pairs.add(compare(comparison, left.get(i), right.get(i)));
        }
        return switch (comparison) {
            case EQUAL, NOT_DISTINCT -> Exprs.and(pairs);
            case NOT_EQUAL, DISTINCT -> Exprs.or(pairs);
            case LESS, LESS_OR_EQUAL -> ordered(pairs, Comparison.LESS);
            case GREATER, GREATER_OR_EQUAL -> ordered(pairs, Comparison.GREATER);
        };
    }

    /** The first pair that is not equal decides. */
    private static Expr ordered(List<Expr> pairs, Comparison strict) {
        Expr rest = pairs.get(pairs.size() - 1);
        for (int i = pairs.size() - 2; i >= 0; i--) {
            Expr.Compare pair = (Expr.Compare) pairs.get(i);
            if (Exprs.hasSubquery(pair) || Exprs.isVolatile(pair)) {
                throw SqlError.unsupported("a subquery or volatile function in an ordering comparison of rows");
            }
            Expr tie = new Expr.Compare(Comparison.EQUAL, pair.left(), pair.right());
            rest = new Expr.Or(
                    List.of(new Expr.Compare(strict, pair.left(), pair.right()), new Expr.And(List.of(tie, rest))));
        }
        return rest;
    }

    public static SqlType type(Comparison comparison, SqlType left, SqlType right) {
        SqlType type = CommonTypes.forComparison(left, right);
        if (type == null || !type.isComparable()) {
            String symbol = comparison.isNullSafe() ? "=" : comparison.symbol();
            throw new SqlError(
                            SqlState.UNDEFINED_FUNCTION,
                            "operator does not exist: " + left.base() + " " + symbol + " " + right.base())
                    .withHint("No operator matches the given name and argument types. "
                            + "You might need to add explicit type casts.");
        }
        return type;
    }

    /** A cast that changes no physical value is left out, so that scans, joins and indexes see the bare column. */
    private Expr represented(Expr value, SqlType type) {
        if (value.type().equals(type)) {
            return value;
        }
        Expr cast = coercions.cast(value, type);
        return cast instanceof Expr.Call call && call.function().trait() == ScalarFunction.Trait.RELABEL ? value : cast;
    }
}
