package io.colonnade.planner.execute.sort;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.evaluate.SelectedBatch;
import io.colonnade.planner.execute.flow.Copies;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.RowStore;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.SortKey;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's candidates for the first rows of an order. A row that trails on the first key is never copied. */
final class BestRows implements Execution.Sink {
    private final BestFirst source;
    private final List<Column> layout;
    private final List<SortKey> keys;
    private final int wanted;
    private final Execution execution;
    private final int firstKey;
    private final List<RowStore.Piece> pieces = new ArrayList<>();
    private final SelectedBatch selected = new SelectedBatch();
    private final Scratch scratch = new Scratch();
    private int held;
    private @Nullable Rival rival;
    private boolean tiesContend;
    private @Nullable Evaluator isContender;
    // The same test, for a batch in which the first key is never NULL.
    private @Nullable Evaluator isContenderIfPresent;

    /** The last of the best rows so far. */
    private record Rival(@Nullable Object firstKey, long morsel) {}

    /** The last column and the last key are not the input's: they take each row's morsel. */
    BestRows(BestFirst source, List<Column> layout, List<SortKey> keys, int wanted, Execution execution) {
        this.source = source;
        this.layout = layout;
        this.keys = keys;
        this.wanted = wanted;
        this.execution = execution;
        this.firstKey = layout.indexOf(keys.get(0).column());
    }

    List<RowStore.Piece> pieces() {
        return pieces;
    }

    @Override
    public void accept(int turn, Batch batch) {
        int morsel = source.original(turn);
        Batch contenders = rival == null ? batch : contenders(batch, rival, morsel);
        int size = contenders.size();
        if (size > 0) {
            Vector[] copies = Arrays.copyOf(Copies.of(contenders, layout.size() - 1), layout.size());
            copies[layout.size() - 1] = new ConstantVector(Kind.LONG, (long) morsel, size);
            hold(size, copies);
        }
        if (held >= 2 * wanted + (rival == null ? 0 : Batch.CAPACITY / 2)) {
            dropAllButBest();
        }
    }

    private Batch contenders(Batch batch, Rival last, int morsel) {
        // With one key, a row that only ties must also have come before its rival.
        boolean ties = keys.size() > 2 || morsel < last.morsel;
        if (isContender == null || ties != tiesContend) {
            tiesContend = ties;
            compileTests(last.firstKey);
        }
        Evaluator test = isContenderIfPresent != null && batch.column(firstKey).validity() == null
                ? isContenderIfPresent
                : requireNonNull(isContender);
        int[] rows = scratch.ints(batch.size());
        return selected.subset(batch, rows, test.select(batch, rows));
    }

    private void compileTests(@Nullable Object last) {
        SortKey key = keys.get(0);
        Expr isNull = new Expr.IsNull(key.column());
        isContenderIfPresent = null;
        if (last == null) {
            isContender = execution.compile(
                    !key.nullsFirst() ? Expr.Constant.TRUE : tiesContend ? isNull : Expr.Constant.FALSE, layout);
            return;
        }
        Comparison ahead = tiesContend ? Comparison.LESS_OR_EQUAL : Comparison.LESS;
        Expr test = new Expr.Compare(
                key.descending() ? ahead.mirrored() : ahead,
                key.column(),
                new Expr.Constant(key.column().type(), last));
        isContender = execution.compile(key.nullsFirst() ? Exprs.or(List.of(test, isNull)) : test, layout);
        if (key.nullsFirst() && key.column().type().kind() == Kind.LONG) {
            isContenderIfPresent = execution.compile(test, layout);
        }
    }

    private void hold(int size, Vector[] columns) {
        execution.memory().charge(2 * Copies.footprint(columns), "sort");
        pieces.add(new RowStore.Piece(size, columns));
        held += size;
    }

    private void dropAllButBest() {
        RowStore rows = RowStore.of(pieces, layout, execution);
        int[] order = RowSorter.sort(rows, layout, keys, execution);
        Vector[] best = Copies.of(selected.of(Batch.of(held, rows.columns()), order, wanted), layout.size());
        pieces.clear();
        held = 0;
        execution.memory().close();
        hold(wanted, best);
        rival = new Rival(
                keys.get(0).column().type().valueAt(best[firstKey], wanted - 1),
                best[layout.size() - 1].getLong(wanted - 1));
        isContender = null;
        if (best[firstKey].get(wanted - 1) instanceof Long key) {
            source.noteEnoughUpTo(key);
        }
    }
}
