package io.colonnade.planner.execute.window;

import io.colonnade.planner.evaluate.RowLists;
import io.colonnade.planner.evaluate.SelectedBatch;
import io.colonnade.planner.execute.flow.Cursor;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.RowScan;
import io.colonnade.planner.execute.flow.RowStore;
import io.colonnade.planner.execute.flow.SideBySide;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.execute.sort.PlainOrder;
import io.colonnade.planner.execute.sort.RowSorter;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.ExprText;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.SortKey;
import io.colonnade.planner.plan.WindowCall;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds window functions' values to its input. Within a partition, rows that tie keep the order in which they came. */
public final class WindowOperator extends Operator {
    private static final int LONGEST_MARGIN = RowScan.MORSEL_ROWS / 4;

    private final Plan.Window plan;
    private final List<SortKey> plainKeys;

    private WindowOperator(PlainOrder order, List<Column> results, Plan.Window plan) {
        super(Plans.concat(order.input().outputs(), results), order.input());
        this.plan = plan;
        this.plainKeys = order.keys();
    }

    public static Operator of(Operator input, Plan.Window plan) {
        List<SortKey> keys = new ArrayList<>();
        for (Column column : plan.partition()) {
            keys.add(new SortKey(column, false, false));
        }
        keys.addAll(plan.order());
        return new WindowOperator(
                PlainOrder.of(input, keys),
                plan.calls().stream().map(WindowCall::output).toList(),
                plan);
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        List<Column> layout = inputs().get(0).outputs();
        RowStore rows = RowStore.collect(
                inputs().get(0), execution, KeyFilter.on(plan.partition(), filters), "input of a window");
        int[] order = RowSorter.sort(rows, layout, plainKeys, execution);
        List<Vector> keys = plainKeys.stream()
                .map(key -> rows.column(layout.indexOf(key.column())))
                .toList();
        SortedRows sorted = new SortedRows(
                rows,
                layout,
                order,
                keys.subList(0, plan.partition().size()),
                keys.subList(plan.partition().size(), keys.size()));
        List<Integer> cuts = new ArrayList<>(List.of(0));
        long reach = Reach.of(plan.calls(), sorted);
        int margin = reach <= LONGEST_MARGIN ? (int) reach : 0;
        for (int cut = 0; cut < order.length; cuts.add(cut)) {
            cut = Math.min(order.length, cut + RowScan.MORSEL_ROWS);
            cut = reach <= LONGEST_MARGIN ? cut : sorted.endOfPartition(cut - 1);
        }
        return new Source() {
            @Override
            public int morselCount() {
                return cuts.size() - 1;
            }

            @Override
            public Cursor cursor() {
                return new StretchCursor(sorted, cuts, margin, execution.nested());
            }
        };
    }

    @Override
    public String describe() {
        return "Window "
                + ExprText.join(plan.calls().stream().map(WindowCall::output).toList(), ", ")
                + (plan.partition().isEmpty() ? "" : " by " + ExprText.join(plan.partition(), ", "));
    }

    private final class StretchCursor implements Cursor {
        private final SortedRows sorted;
        private final List<Integer> cuts;
        private final int margin;
        private final Execution execution;
        private final SelectedBatch inputPart = new SelectedBatch();
        private final SelectedBatch resultPart = new SelectedBatch();
        private final SideBySide out;
        private final Scratch inputRows = new Scratch();
        private final Scratch resultRows = new Scratch();
        private @Nullable Batch results;
        private int first;
        private int position;
        private int end;

        /** {@code margin} is how many rows past its cuts a morsel's calls may need. */
        StretchCursor(SortedRows sorted, List<Integer> cuts, int margin, Execution execution) {
            this.margin = margin;
            this.sorted = sorted;
            this.cuts = cuts;
            this.execution = execution;
            this.out = new SideBySide(sorted.layout().size());
        }

        @Override
        public void seek(int morsel) {
            position = cuts.get(morsel);
            first = Math.max(0, position - margin);
            end = cuts.get(morsel + 1);
            results = null;
            execution.memory().close();
        }

        @Override
        public @Nullable Batch next() {
            if (position == end) {
                return null;
            } else if (results == null) {
                Stretch stretch = new Stretch(sorted, first, Math.min(sorted.order().length, end + margin), execution);
                results = Batch.of(
                        stretch.size,
                        plan.calls().stream()
                                .map(call -> WindowFunctions.compute(call, plan.order(), stretch, execution))
                                .toArray(Vector[]::new));
            }
            execution.checkCancelled();
            int count = Math.min(end - position, Batch.CAPACITY);
            int[] rows = inputRows.ints(count);
            System.arraycopy(sorted.order(), position, rows, 0, count);
            int[] places = RowLists.fill(resultRows.ints(count), position - first, count);
            position += count;
            return out.of(inputPart.of(sorted.rows().asBatch(), rows, count), resultPart.of(results, places, count));
        }
    }
}
