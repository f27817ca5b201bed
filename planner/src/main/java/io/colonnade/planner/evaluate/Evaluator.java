package io.colonnade.planner.evaluate;

import io.colonnade.planner.functions.Volatility;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.planner.types.NumericType;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One expression, ready to run on batches. It owns the buffers of its results, so each thread compiles its own. */
public abstract class Evaluator {
    private static final Batch ONE_ROW = Batch.of(1);

    /** {@code layout} names the columns of the batches to come. The expression must hold no subquery. */
    public static Evaluator compile(Expr expr, List<Column> layout, StatementContext context) {
        return new Compiler(layout, context, Volatility.IMMUTABLE).compile(expr);
    }

    /** As {@link #compile}, for use within one statement only, which lets it remember the results of stable functions. */
    public static Evaluator compileForStatement(Expr expr, List<Column> layout, StatementContext context) {
        return new Compiler(layout, context, Volatility.STABLE).compile(expr);
    }

    /** The Java value of an expression that reads no column. */
    public static @Nullable Object constant(Expr expr, StatementContext context) {
        if (expr instanceof Expr.Constant constant) {
            return constant.value();
        }
        if (expr instanceof Expr.Parameter given && given.type().isPlain() && !(given.type() instanceof NumericType)) {
            return context.parameter(given.index());
        }
        return expr.type().valueAt(compile(expr, List.of(), context).evaluate(ONE_ROW), 0);
    }

    /**
     * A value for each row of the batch, borrowed until the next call. All evaluators are called from this one place,
     * where the JIT compiler sees too many classes to inline any. Inlining whole trees gains nothing at a call for each
     * batch, and would keep the compiler busy for seconds while the loops that matter wait their turn.
     */
    public final Vector evaluate(Batch batch) {
        return compute(batch);
    }

    /** For a condition: writes the rows where it is TRUE, in order, and returns how many they are. */
    public final int select(Batch batch, int[] rows) {
        return findTrue(batch, rows);
    }

    abstract Vector compute(Batch batch);

    int findTrue(Batch batch, int[] rows) {
        Vector truth = evaluate(batch);
        int count = 0;
        if (truth instanceof LongVector flat) {
            long[] values = flat.values();
            for (int row = 0; row < truth.size(); row++) {
                rows[count] = row;
                count += (int) values[row] & 1;
            }
            return Bits.retain(truth.validity(), rows, count);
        }
        for (int row = 0; row < truth.size(); row++) {
            if (!truth.isNull(row) && truth.getLong(row) != 0) {
                rows[count++] = row;
            }
        }
        return count;
    }

    /** The rows in which the value is not NULL. */
    long @Nullable [] validity(Batch batch) {
        return evaluate(batch).validity();
    }

    /** For a condition: 1 for each row where it is TRUE, and 0 for the others. */
    long[] flagsWhereTrue(Batch batch, Scratch scratch) {
        int[] rows = scratch.ints(batch.size());
        return truthAt(rows, select(batch, rows), batch.size(), null, scratch).values();
    }

    /** The booleans that are TRUE at the first {@code count} of {@code rows}, and otherwise FALSE or NULL. */
    static LongVector truthAt(int[] rows, int count, int size, long @Nullable [] validity, Scratch scratch) {
        long[] truth = scratch.longs(size);
        Arrays.fill(truth, 0, size, 0);
        for (int i = 0; i < count; i++) {
            truth[rows[i]] = 1;
        }
        return new LongVector(truth, size, validity, 0, 1);
    }
}
