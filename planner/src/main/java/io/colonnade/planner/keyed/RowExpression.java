package io.colonnade.planner.keyed;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.functions.Casts;
import io.colonnade.planner.functions.Conversions;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An expression compiled for one row at a time. Rows and results are physical values. */
public abstract class RowExpression {
    private static final @Nullable Object[] NO_COLUMNS = {};

    /** {@code layout} names the values of the rows to come. */
    public static RowExpression compile(Expr written, List<Column> layout, StorageContext context) {
        Expr expr = Exprs.withoutRelabeling(written);
        if (expr instanceof Column column) {
            return new ColumnValue(layout.indexOf(column));
        } else if (expr instanceof Expr.Constant constant) {
            return new ConstantValue(encode(constant.type(), constant.value()));
        } else if (expr instanceof Expr.Parameter parameter) {
            return new GivenValue(parameter, parameter.type(), context);
        } else if (expr instanceof Expr.Call call
                && Casts.isPlainCast(call.function())
                && (call.operands().get(0) instanceof Expr.Parameter
                        || call.operands().get(0) instanceof Expr.Constant)) {
            return new GivenValue(call.operands().get(0), call.type(), context);
        }
        return Exprs.hasSubquery(expr) ? new Planned(expr, layout, context) : new Evaluated(expr, layout, context);
    }

    public static RowExpression[] compile(List<Expr> exprs, List<Column> layout, StorageContext context) {
        RowExpression[] compiled = new RowExpression[exprs.size()];
        for (int i = 0; i < compiled.length; i++) {
            compiled[i] = compile(exprs.get(i), layout, context);
        }
        return compiled;
    }

    public static @Nullable Object[] evaluate(RowExpression[] expressions, @Nullable Object[] row) {
        @Nullable Object[] values = new Object[expressions.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = expressions[i].evaluate(row);
        }
        return values;
    }

    public abstract @Nullable Object evaluate(@Nullable Object[] row);

    /** For an expression that reads no column. */
    public final @Nullable Object evaluate() {
        return evaluate(NO_COLUMNS);
    }

    public final boolean isTrue(@Nullable Object[] row) {
        return evaluate(row) instanceof Long truth && truth != 0;
    }

    public final boolean isFalse(@Nullable Object[] row) {
        return evaluate(row) instanceof Long truth && truth == 0;
    }

    private static @Nullable Object encode(SqlType type, @Nullable Object value) {
        return value == null ? null : type.encode(value);
    }

    private static final class ColumnValue extends RowExpression {
        private final int index;

        ColumnValue(int index) {
            this.index = index;
        }

        @Override
        public @Nullable Object evaluate(@Nullable Object[] row) {
            return row[index];
        }
    }

    private static final class ConstantValue extends RowExpression {
        private final @Nullable Object value;

        ConstantValue(@Nullable Object value) {
            this.value = value;
        }

        @Override
        public @Nullable Object evaluate(@Nullable Object[] row) {
            return value;
        }
    }

    /** A parameter or a constant, cast while it is still a Java value. */
    private static final class GivenValue extends RowExpression {
        private static final int CONSTANT = -1;

        private final int index;
        private final @Nullable Object constant;
        private final SqlType from;
        private final SqlType to;
        private final StatementContext context;

        GivenValue(Expr given, SqlType to, StatementContext context) {
            this.index = given instanceof Expr.Parameter parameter ? parameter.index() : CONSTANT;
            this.constant = given instanceof Expr.Constant written ? written.value() : null;
            this.from = given.type();
            this.to = to;
            this.context = context;
        }

        @Override
        public @Nullable Object evaluate(@Nullable Object[] row) {
            Object value = index == CONSTANT ? constant : context.parameter(index);
            return encode(
                    to,
                    value == null || from == to
                            ? value
                            : Conversions.convert(value, from, to, false, context.environment()));
        }
    }

    private static final class Evaluated extends RowExpression {
        private final Evaluator evaluator;
        private final List<Column> layout;

        Evaluated(Expr expr, List<Column> layout, StatementContext context) {
            this.evaluator = Evaluator.compile(expr, layout, context);
            this.layout = layout;
        }

        @Override
        public @Nullable Object evaluate(@Nullable Object[] row) {
            Batch batch = new Batch() {
                @Override
                public int size() {
                    return 1;
                }

                @Override
                public Vector column(int index) {
                    return new ConstantVector(layout.get(index).type().kind(), row[index], 1);
                }
            };
            return evaluator.evaluate(batch).get(0);
        }
    }

    /** An expression with a subquery, which becomes a plan over the one row. */
    private static final class Planned extends RowExpression {
        private final Expr expr;
        private final List<Column> layout;
        private final StorageContext context;

        Planned(Expr expr, List<Column> layout, StorageContext context) {
            this.expr = expr;
            this.layout = layout;
            this.context = context;
        }

        @Override
        public @Nullable Object evaluate(@Nullable Object[] row) {
            List<Expr> cells = new ArrayList<>();
            for (int i = 0; i < layout.size(); i++) {
                SqlType type = layout.get(i).type();
                Object value = row[i];
                cells.add(new Expr.Constant(type, value == null ? null : type.decode(value)));
            }
            Plan plan = new Plan.Project(
                    new Plan.Values(layout, List.of(cells)), List.of(new Column("value", expr.type())), List.of(expr));
            try (RowStream stream = context.open(plan, Map.of())) {
                return requireNonNull(stream.next()).column(0).get(0);
            }
        }
    }
}
