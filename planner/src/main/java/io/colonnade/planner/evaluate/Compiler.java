package io.colonnade.planner.evaluate;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.planner.functions.Casts;
import io.colonnade.planner.functions.Coercion;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.Volatility;
import io.colonnade.planner.functions.text.Concatenation;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the evaluator for each shape of expression. */
final class Compiler {
    private static final int MOST_BLENDED_WHENS = 4;

    private final List<Column> layout;
    private final StatementContext context;
    // The results of expressions up to this volatility may be remembered; of none if it is absent.
    private final @Nullable Volatility remembered;
    private final boolean estimates;

    Compiler(List<Column> layout, StatementContext context, Volatility remembered) {
        this(layout, context, remembered, true);
    }

    private Compiler(
            List<Column> layout, StatementContext context, @Nullable Volatility remembered, boolean estimates) {
        this.layout = layout;
        this.context = context;
        this.remembered = remembered;
        this.estimates = estimates;
    }

    Evaluator compile(Expr written) {
        Expr expr = Exprs.withoutRelabeling(written);
        if (expr instanceof Column column) {
            return new ColumnRead(indexOf(column));
        } else if (expr instanceof Expr.Constant || expr instanceof Expr.Parameter) {
            return new FixedValue(expr, context);
        }
        Evaluator perValue = remembered != null && isSteady(expr, remembered) ? perValue(expr, remembered) : null;
        if (perValue != null) {
            return perValue;
        }
        Expr decision = estimates ? QuotientEstimate.decisionFor(expr) : null;
        return decision == null
                ? byShape(expr)
                : new EstimatedFirst(byShape(decision), new Compiler(layout, context, null, false).byShape(expr));
    }

    private Evaluator byShape(Expr expr) {
        if (expr instanceof Expr.Call call) {
            return call(call);
        } else if (expr instanceof Expr.Compare compare) {
            return comparison(compare);
        } else if (expr instanceof Expr.And || expr instanceof Expr.Or) {
            return new Junction(
                    expr instanceof Expr.Or,
                    compileAll(expr.operands()),
                    !Exprs.canFail(expr) && !Exprs.isVolatile(expr));
        } else if (expr instanceof Expr.Not not) {
            return not.operand() instanceof Expr.IsNull test
                    ? new NullTest(compile(test.operand()), true)
                    : new Negation(compile(not.operand()));
        } else if (expr instanceof Expr.IsNull test) {
            return new NullTest(compile(test.operand()), false);
        } else if (expr instanceof Expr.InList list) {
            return membership(list);
        } else if (expr instanceof Expr.Case || expr instanceof Expr.Coalesce) {
            Evaluator coded = expr instanceof Expr.Case choice ? CodedChoice.of(choice, this) : null;
            return coded != null ? coded : choice(expr);
        }
        throw SqlError.unsupported("a subquery in this position");
    }

    private Evaluator[] compileAll(List<Expr> exprs) {
        Evaluator[] evaluators = new Evaluator[exprs.size()];
        for (int i = 0; i < evaluators.length; i++) {
            evaluators[i] = compile(exprs.get(i));
        }
        return evaluators;
    }

    private Evaluator call(Expr.Call call) {
        ScalarFunction function = call.function();
        List<Expr> operands = call.operands();
        List<SqlType> types = function.parameterTypes();
        if (function.kernel() instanceof Concatenation) {
            operands = concatenatedParts(call, new ArrayList<>());
            types = Collections.nCopies(operands.size(), Types.TEXT);
        }
        return new FunctionCall(KernelRunner.of(function.kernel(), function, types, context), compileAll(operands));
    }

    private static List<Expr> concatenatedParts(Expr expr, List<Expr> parts) {
        if (expr instanceof Expr.Call call && call.function().kernel() instanceof Concatenation) {
            return concatenatedParts(
                    call.operands().get(1), concatenatedParts(call.operands().get(0), parts));
        }
        parts.add(expr);
        return parts;
    }

    private Evaluator choice(Expr expr) {
        Evaluator[] operands = compileAll(expr.operands());
        Evaluator last = operands[operands.length - 1];
        if (canBlend(expr)) {
            for (int test = operands.length - 3; test >= 0; test -= 2) {
                last = new Blend(operands[test], operands[test + 1], last);
            }
            return last;
        }
        Kind kind = expr.type().kind();
        boolean lastIsFree = last instanceof FixedValue || (last instanceof ColumnRead && kind == Kind.LONG);
        return new Choice(expr instanceof Expr.Case, operands, kind, lastIsFree);
    }

    /** Whether it is a CASE of longs in which all but the first test may as well run on every row. */
    private static boolean canBlend(Expr expr) {
        return isSafeToBlend(expr, MOST_BLENDED_WHENS)
                && expr.operands().stream().skip(1).noneMatch(Compiler::isCostly);
    }

    private static boolean isSafeToBlend(Expr expr, int mostWhens) {
        List<Expr> operands = expr.operands();
        if (!(expr instanceof Expr.Case) || expr.type().kind() != Kind.LONG || operands.size() / 2 > mostWhens) {
            return false;
        }
        for (Expr operand : operands.subList(1, operands.size())) {
            if (Exprs.canFail(operand) || Exprs.isVolatile(operand)) {
                return false;
            }
        }
        return true;
    }

    private Evaluator comparison(Expr.Compare compare) {
        SqlType type = compare.left().type();
        if (!type.isPlain() && type.keyKind() == Kind.LONG) {
            return comparison(
                    new Expr.Compare(compare.operator(), KeyForm.of(compare.left()), KeyForm.of(compare.right())));
        }
        return new Comparer(
                compare.operator(),
                compile(compare.left()),
                compile(compare.right()),
                type,
                compare.right().type());
    }

    private Evaluator membership(Expr.InList list) {
        List<@Nullable Object> keys = new ArrayList<>();
        for (Expr member : list.members()) {
            if (member instanceof Expr.Constant constant) {
                keys.add(KeyForm.of(constant.type(), constant.value()));
            }
        }
        if (keys.size() == list.members().size()) {
            return new Membership(compile(KeyForm.of(list.value())), keys);
        }
        List<Expr> equalities = new ArrayList<>();
        for (Expr member : list.members()) {
            equalities.add(new Expr.Compare(Comparison.EQUAL, list.value(), member));
        }
        return compile(Exprs.or(equalities));
    }

    /** Null unless the expression depends on just one column, and looking its results up may beat computing them. */
    private @Nullable Evaluator perValue(Expr expr, Volatility limit) {
        Set<Column> columns = Exprs.columns(expr);
        Column only = columns.size() == 1 ? columns.iterator().next() : null;
        Kind kind = only == null ? Kind.OBJECT : only.type().kind();
        Expr positive = expr instanceof Expr.Not not ? not.operand() : expr;
        boolean isNullTest = positive instanceof Expr.IsNull test && test.operand() == only;
        if (only == null || isNullTest || kind == Kind.OBJECT || (kind == Kind.LONG && !isCostly(expr))) {
            return null;
        }
        Expr key = only;
        if (only.type().id() == TypeId.TIMESTAMP || only.type().id() == TypeId.TIMESTAMPTZ) {
            key = new Expr.Call(requireNonNull(Casts.find(only.type(), Types.DATE, Coercion.EXPLICIT)), List.of(only));
            if (!DayOnly.holdsFor(expr) || !isSteady(key, limit)) {
                return null;
            }
        }
        Compiler inner = new Compiler(List.of(only), context, null, estimates);
        return PrefixGuard.around(
                new PerValue(
                        indexOf(only),
                        inner.compile(key),
                        inner.compile(expr),
                        expr.type().kind()),
                expr,
                layout);
    }

    private static boolean isCostly(Expr expr) {
        return isCostly(expr, false);
    }

    /** A CASE within a CASE is costly, or a whole tree of them would run every branch on every row. */
    private static boolean isCostly(Expr expr, boolean withinCase) {
        boolean isCase = expr instanceof Expr.Case;
        if (isCase && (withinCase || !isSafeToBlend(expr, 1))) {
            return true;
        }
        for (Expr operand : expr.operands()) {
            if (isCostly(operand, withinCase || isCase)) {
                return true;
            }
        }
        return expr instanceof Expr.Call call
                && switch (call.function().trait()) {
                    case RELABEL, ADD, SUBTRACT, MULTIPLY -> false;
                    case INCREASING, INFALLIBLE ->
                        !Casts.isPlainCast(call.function()) || call.type().kind() != Kind.LONG;
                    default -> true;
                };
    }

    private static boolean isSteady(Expr expr, Volatility limit) {
        Volatility own = expr instanceof Expr.Call call
                ? call.function().volatility()
                : expr instanceof Expr.Parameter ? Volatility.STABLE : Volatility.IMMUTABLE;
        if (own.compareTo(limit) > 0) {
            return false;
        }
        for (Expr operand : expr.operands()) {
            if (!isSteady(operand, limit)) {
                return false;
            }
        }
        return true;
    }

    private int indexOf(Column column) {
        int index = layout.indexOf(column);
        if (index < 0) {
            throw new IllegalStateException("column " + column + " is not among " + layout);
        }
        return index;
    }

    private static final class ColumnRead extends Evaluator {
        private final int index;

        ColumnRead(int index) {
            this.index = index;
        }

        @Override
        Vector compute(Batch batch) {
            return batch.column(index);
        }

        @Override
        long @Nullable [] validity(Batch batch) {
            return batch.validity(index);
        }
    }
}
