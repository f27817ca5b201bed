package io.colonnade.planner.execute.basic;

import io.colonnade.planner.evaluate.SelectedBatch;
import io.colonnade.planner.execute.flow.Copies;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.OrderedReader;
import io.colonnade.planner.execute.flow.RowStore;
import io.colonnade.planner.execute.flow.SerialSource;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.execute.keys.FirstOccurrences;
import io.colonnade.planner.execute.keys.KeyReader;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plan;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a recursive WITH a round at a time, as its rows are asked for, so that a LIMIT can end an endless one. */
public final class RecursionOperator extends Operator {
    private final Plan.Recursion plan;

    public RecursionOperator(Plan.Recursion plan, Operator seed, Operator step) {
        super(plan.outputs(), seed, step);
        this.plan = plan;
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        return new Rounds(execution);
    }

    @Override
    public String describe() {
        return "Recursion " + plan.lastRound().name();
    }

    private final class Rounds extends SerialSource {
        private final Execution execution;
        private final List<Expr> keys = KeyReader.plain(plan.distinct() ? outputs() : List.of());
        private final KeyReader keyReader;
        private final FirstOccurrences fresh;
        private final SelectedBatch selected = new SelectedBatch();
        private final Scratch scratch = new Scratch();
        private final List<RowStore.Piece> pieces = new ArrayList<>();
        private Execution round;
        private OrderedReader reader;

        Rounds(Execution execution) {
            this.execution = execution;
            keyReader = new KeyReader(keys, outputs(), execution);
            fresh = new FirstOccurrences(keys, execution.memory());
            round = execution.nested();
            reader = read(inputs().get(0), round);
        }

        @Override
        protected @Nullable Batch next() {
            while (true) {
                Batch batch = reader.next();
                if (batch == null && pieces.isEmpty()) {
                    return null;
                } else if (batch == null) {
                    startRound();
                    continue;
                } else if (plan.distinct()) {
                    int[] rows = scratch.ints(batch.size());
                    batch = selected.subset(batch, rows, fresh.select(keyReader.read(batch), batch.size(), rows));
                }
                if (batch.size() > 0) {
                    Vector[] copies = Copies.of(batch, outputs().size());
                    round.memory().charge(3 * Copies.footprint(copies), "recursive query");
                    pieces.add(new RowStore.Piece(batch.size(), copies));
                    return Batch.of(batch.size(), copies);
                }
            }
        }

        private void startRound() {
            RowStore last = RowStore.of(pieces, outputs(), execution);
            pieces.clear();
            round.memory().close();
            round = round.sharing(plan.lastRound(), () -> last);
            reader = read(inputs().get(1), round);
        }

        private OrderedReader read(Operator input, Execution within) {
            return new OrderedReader(input.open(within, List.of()), outputs().size(), within);
        }
    }
}
