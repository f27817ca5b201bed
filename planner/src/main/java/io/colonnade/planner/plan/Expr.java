package io.colonnade.planner.plan;

import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A typed expression. Wherever values meet (a comparison, a list, the arms of a CASE) the binder has already cast them
 * to one physical representation. Structural equality means that two expressions compute the same thing.
 */
public sealed interface Expr
        permits Column,
                Expr.Constant,
                Expr.Parameter,
                Expr.Call,
                Expr.Condition,
                Expr.Case,
                Expr.Coalesce,
                Expr.Subquery {

    SqlType type();

    /** The expressions directly inside this one. A subquery's plan is not among them. */
    default List<Expr> operands() {
        return List.of();
    }

    /** The same expression on other {@link #operands}. */
    default Expr withOperands(List<Expr> operands) {
        return this;
    }

    /** An expression of type boolean that the evaluator knows by its shape. */
    sealed interface Condition extends Expr {
        @Override
        default SqlType type() {
            return Types.BOOLEAN;
        }
    }

    /** {@code value} is a Java value. */
    record Constant(SqlType type, @Nullable Object value) implements Expr {
        public static final Constant TRUE = new Constant(Types.BOOLEAN, true);
        public static final Constant FALSE = new Constant(Types.BOOLEAN, false);

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Constant that && type.equals(that.type) && Objects.deepEquals(value, that.value);
        }

        @Override
        public int hashCode() {
            return value instanceof byte[] bytes ? Arrays.hashCode(bytes) : Objects.hashCode(value);
        }
    }

    /** A Java value of {@code type} that arrives with each execution; numbered from zero. */
    record Parameter(int index, SqlType type) implements Expr {}

    record Call(ScalarFunction function, List<Expr> operands) implements Expr {
        @Override
        public SqlType type() {
            return function.resultType();
        }

        @Override
        public Expr withOperands(List<Expr> operands) {
            return new Call(function, operands);
        }
    }

    record Compare(Comparison operator, Expr left, Expr right) implements Condition {
        /** The same test with its sides exchanged. */
        public Compare mirrored() {
            return new Compare(operator.mirrored(), /* left= */ right, /* right= */ left);
        }

        @Override
        public List<Expr> operands() {
            return List.of(left, right);
        }

        @Override
        public Expr withOperands(List<Expr> operands) {
            return new Compare(operator, operands.get(0), operands.get(1));
        }
    }

    record And(List<Expr> operands) implements Condition {
        @Override
        public Expr withOperands(List<Expr> operands) {
            return new And(operands);
        }
    }

    record Or(List<Expr> operands) implements Condition {
        @Override
        public Expr withOperands(List<Expr> operands) {
            return new Or(operands);
        }
    }

    record Not(Expr operand) implements Condition {
        @Override
        public List<Expr> operands() {
            return List.of(operand);
        }

        @Override
        public Expr withOperands(List<Expr> operands) {
            return new Not(operands.get(0));
        }
    }

    record IsNull(Expr operand) implements Condition {
        @Override
        public List<Expr> operands() {
            return List.of(operand);
        }

        @Override
        public Expr withOperands(List<Expr> operands) {
            return new IsNull(operands.get(0));
        }
    }

    /** The first operand IN (the others). */
    record InList(List<Expr> operands) implements Condition {
        public Expr value() {
            return operands.get(0);
        }

        public List<Expr> members() {
            return operands.subList(1, operands.size());
        }

        @Override
        public Expr withOperands(List<Expr> operands) {
            return new InList(operands);
        }
    }

    /** Operands are a condition and its result for each WHEN, and then the ELSE result, which is always present. */
    record Case(SqlType type, List<Expr> operands) implements Expr {
        /** Whether an operand is a result rather than a condition. */
        public boolean isResult(int index) {
            return index % 2 == 1 || index == operands.size() - 1;
        }

        @Override
        public Expr withOperands(List<Expr> operands) {
            return new Case(type, operands);
        }
    }

    record Coalesce(SqlType type, List<Expr> operands) implements Expr {
        @Override
        public Expr withOperands(List<Expr> operands) {
            return new Coalesce(type, operands);
        }
    }

    /** A query inside an expression. Its plan may read the columns of any query around it. */
    sealed interface Subquery extends Expr {
        Plan plan();
    }

    /** The only column of the only row; NULL if there is no row, and 21000 if there are more. */
    record Scalar(Plan plan) implements Subquery {
        @Override
        public SqlType type() {
            return plan.outputs().get(0).type();
        }
    }

    record Exists(Plan plan) implements Subquery, Condition {}

    /**
     * The three-valued OR of {@code test} over the plan's rows; the test reads their columns and the outer ones.
     * IN is ANY with equalities, and {@code x op ALL (q)} is {@code NOT (ANY q: NOT (x op q))}.
     */
    record Any(Plan plan, Expr test) implements Subquery, Condition {
        @Override
        public List<Expr> operands() {
            return List.of(test);
        }

        @Override
        public Expr withOperands(List<Expr> operands) {
            return new Any(plan, operands.get(0));
        }
    }
}
