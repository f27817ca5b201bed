package io.colonnade.planner.bind.values;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.Volatility;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.TimeContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Constructs as functions, for where spelling them out would evaluate an operand more than once. */
public final class OnceOnly {
    private static final int MOST_REPEATED_NODES = 20_000;

    private OnceOnly() {}

    /** An operand that is spelled out several times must be of modest size, or nesting would double it at each level. */
    public static void requireRepeatable(Expr operand) {
        if (size(operand) > MOST_REPEATED_NODES) {
            throw new SqlError(
                    SqlState.STATEMENT_TOO_COMPLEX,
                    "too many nested uses of BETWEEN, IN, NULLIF or CASE with a subject");
        }
    }

    private static int size(Expr expr) {
        int size = 1;
        for (Expr operand : expr instanceof Expr.Subquery subquery ? expressionsIn(subquery) : expr.operands()) {
            size += size > MOST_REPEATED_NODES ? 0 : size(operand);
        }
        return size;
    }

    private static List<Expr> expressionsIn(Expr.Subquery subquery) {
        List<Expr> all = new ArrayList<>(subquery.operands());
        Deque<Plan> plans = new ArrayDeque<>(List.of(subquery.plan()));
        while (!plans.isEmpty()) {
            all.addAll(Plans.expressions(plans.getFirst()));
            plans.addAll(plans.removeFirst().inputs());
        }
        return all;
    }

    /** {@code CASE subject WHEN ...}: the subject and the values to match, all of one type, and the results. */
    public static Expr choice(List<Expr> compared, List<Expr> results) {
        for (Expr result : results) {
            if (Exprs.isVolatile(result)) {
                throw SqlError.unsupported("a CASE with both a volatile subject and a volatile result");
            }
        }
        SqlType type = compared.get(0).type();
        int count = compared.size();
        return call("case", Plans.concat(compared, results), results.get(0).type(), values -> {
            int arm = 1;
            while (arm < count && !equal(type, values.nullable(0), values.nullable(arm))) {
                arm++;
            }
            return values.nullable(count + arm - 1);
        });
    }

    /** Both operands are of one type. */
    public static Expr nullIf(List<Expr> operands) {
        SqlType type = operands.get(0).type();
        return call(
                "nullif",
                operands,
                type,
                values -> equal(type, values.nullable(0), values.nullable(1)) ? null : values.nullable(0));
    }

    /** The three-valued OR of a comparison with each element of an array. */
    public static Expr any(Comparison comparison, Expr value, Expr array) {
        SqlType type = value.type();
        return call(comparison.symbol() + " any", List.of(value, array), Types.BOOLEAN, new Kernel.Body() {
            private volatile @Nullable Lookup lookup;

            @Override
            public @Nullable Object call(Arguments values) {
                Object left = values.nullable(0);
                if (!(values.nullable(1) instanceof List<?> elements)) {
                    return null;
                } else if (left == null) {
                    return elements.isEmpty() ? false : null;
                } else if (comparison == Comparison.EQUAL && elements.size() > Lookup.WORTHWHILE_SIZE) {
                    Lookup known = lookup;
                    known = known != null && known.isFor(elements) ? known : new Lookup(type, elements);
                    lookup = known;
                    return known.find(left);
                }
                boolean unknown = false;
                for (Object element : elements) {
                    if (element != null && comparison.holds(type.compare(left, element))) {
                        return true;
                    }
                    unknown |= element == null;
                }
                return unknown ? null : false;
            }
        });
    }

    /** The offset of a RANGE frame, checked. */
    public static Expr frameOffset(Expr offset) {
        SqlType type = offset.type();
        Object zero = type.parse("0", TimeContext.UTC);
        return call("frame_offset", List.of(offset), type, values -> {
            Object value = values.nullable(0);
            if (value == null) {
                throw new SqlError(SqlState.NULL_VALUE_NOT_ALLOWED, "frame offset must not be null");
            } else if (type.compare(value, zero) < 0 || (value instanceof Double number && number.isNaN())) {
                throw new SqlError(
                        SqlState.INVALID_PRECEDING_OR_FOLLOWING_SIZE,
                        "invalid preceding or following size in window function");
            }
            return value;
        });
    }

    /** An OFFSET or LIMIT, checked, with {@code absent} for NULL. */
    public static Expr rowCount(Expr count, String clause, long absent) {
        return call(clause, List.of(count), Types.BIGINT, values -> {
            long rows = values.nullable(0) instanceof Long given ? given : absent;
            if (rows < 0) {
                SqlState state = clause.equals("LIMIT")
                        ? SqlState.INVALID_ROW_COUNT_IN_LIMIT_CLAUSE
                        : SqlState.INVALID_ROW_COUNT_IN_OFFSET_CLAUSE;
                throw new SqlError(state, clause + " must not be negative");
            }
            return rows;
        });
    }

    private static boolean equal(SqlType type, @Nullable Object left, @Nullable Object right) {
        return left != null && right != null && type.compare(left, right) == 0;
    }

    public static Expr call(String name, List<Expr> operands, SqlType result, Kernel.Body kernel) {
        ScalarFunction function = new ScalarFunction(
                name,
                Coercions.types(operands),
                result,
                Volatility.IMMUTABLE,
                false,
                ScalarFunction.Trait.NONE,
                kernel);
        return new Expr.Call(function, operands);
    }

    /** A long array in order, kept while row after row meets the same one, as with a parameter. */
    private static final class Lookup {
        static final int WORTHWHILE_SIZE = 8;

        private final List<?> elements;
        private final Set<Object> sorted;
        private boolean hasNull;

        Lookup(SqlType type, List<?> elements) {
            this.elements = elements;
            sorted = new TreeSet<>(type::compare);
            for (Object element : elements) {
                if (element == null) {
                    hasNull = true;
                } else {
                    sorted.add(element);
                }
            }
        }

        boolean isFor(List<?> other) {
            return elements.equals(other);
        }

        @Nullable
        Boolean find(Object value) {
            if (sorted.contains(value)) {
                return true;
            }
            return hasNull ? null : false;
        }
    }
}
