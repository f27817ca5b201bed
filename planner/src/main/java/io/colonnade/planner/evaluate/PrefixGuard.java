package io.colonnade.planner.evaluate;

import io.colonnade.planner.functions.text.Like;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.PrefixRange;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.List;

/** A condition that holds only for text in a range. Compressed rows that begin outside it are never expanded. */
final class PrefixGuard extends Evaluator {
    private final int column;
    private final PrefixRange range;
    private final Evaluator condition;
    private final SelectedBatch candidates = new SelectedBatch();
    private final Scratch scratch = new Scratch();

    private PrefixGuard(int column, PrefixRange range, Evaluator condition) {
        this.column = column;
        this.range = range;
        this.condition = condition;
    }

    /** {@code compiled}, with a guard if the expression compares a text column with a constant or a LIKE pattern. */
    static Evaluator around(Evaluator compiled, Expr expr, List<Column> layout) {
        List<Expr> operands = expr.operands();
        if (operands.size() != 2
                || !(Exprs.withoutRelabeling(operands.get(0)) instanceof Column column)
                || !(operands.get(1) instanceof Expr.Constant constant && constant.value() instanceof String text)
                || !isPlainText(column.type())
                || !isPlainText(constant.type())) {
            return compiled;
        }
        PrefixRange range = null;
        if (expr instanceof Expr.Compare compare && !compare.operator().isNullSafe()) {
            PrefixRange equal = PrefixRange.startingWith(text);
            range = new PrefixRange(
                    compare.operator().holds(-1) ? 0 : equal.low(),
                    compare.operator().holds(1) ? -1 : equal.high());
        } else if (expr instanceof Expr.Call call && call.function().name().equals("~~")) {
            range = PrefixRange.startingWith(Like.literalStart(text));
        }
        return range == null || range.holdsAll() ? compiled : new PrefixGuard(layout.indexOf(column), range, compiled);
    }

    private static boolean isPlainText(SqlType type) {
        return type.id() == TypeId.TEXT || type.id() == TypeId.VARCHAR;
    }

    @Override
    Vector compute(Batch batch) {
        return condition.evaluate(batch);
    }

    @Override
    int findTrue(Batch batch, int[] rows) {
        int count = batch.selectByPrefix(column, range, rows);
        if (count == ColumnChunk.UNTESTED || count > batch.size() / 2) {
            return condition.select(batch, rows);
        }
        int[] passed = scratch.ints(count);
        count = count == 0 ? 0 : condition.select(candidates.of(batch, rows, count), passed);
        RowLists.keep(rows, passed, count);
        return count;
    }
}
