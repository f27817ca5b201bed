package io.colonnade.planner.keyed;

import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.storage.transaction.Coordinator;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pairs each input row with the rows of a table that an index finds for it. The first table's input is one empty row. */
final class IndexJoin extends Step {
    private static final int TOO_MANY = Batch.CAPACITY + 1;
    private static final int GROWTH = 4;

    private final Step input;
    private final RowFinder table;
    private final @Nullable Evaluator residual;
    private final boolean outer;
    private final Coordinator latch;

    IndexJoin(
            Step input,
            RowFinder table,
            List<Column> layout,
            List<Expr> conditions,
            boolean outer,
            StorageContext context) {
        super(layout);
        this.input = input;
        this.table = table;
        this.outer = outer;
        residual = conditions.isEmpty() ? null : Evaluator.compile(Exprs.and(conditions), layout, context);
        latch = context.latch();
    }

    @Override
    @Nullable
    Rows run(int wanted) {
        Rows known = input.run(outer ? wanted : ALL);
        if (known == null || known.size() == 0) {
            return known;
        }
        // How many rows the residual test drops is not known, so a limited search starts small and widens.
        for (int most = outer ? TOO_MANY : Math.min(Math.max(wanted, 1), TOO_MANY);
                ;
                most = Math.min(GROWTH * most, TOO_MANY)) {
            synchronized (latch) {
                Matches matches = find(known, most);
                if (matches == null) {
                    return null;
                }
                Rows rows = pair(known, matches);
                if (residual == null && !outer) {
                    return rows;
                }
                int[] kept = new int[matches.count];
                int count = select(rows, kept);
                if (outer) {
                    Matches padded = withUnmatched(known.size(), matches, kept, count);
                    return padded.count >= TOO_MANY ? null : pair(known, padded);
                }
                if (count >= wanted || matches.count < most) {
                    return count == rows.size() ? rows : rows.pick(kept, Math.min(count, wanted));
                }
            }
        }
    }

    @Override
    void explain(List<String> lines) {
        input.explain(lines);
        table.explain(lines);
    }

    private @Nullable Matches find(Rows known, int most) {
        if (!table.isSuitable()) {
            return null;
        }
        Matches matches = new Matches();
        for (int row = 0; row < known.size() && matches.count < most; row++) {
            table.find(Rows.rowOf(known, row, input.layout.size()), row, matches, most);
        }
        return matches.count == TOO_MANY ? null : matches;
    }

    private Rows pair(Rows known, Matches matches) {
        Vector[] columns = new Vector[layout.size()];
        int first = input.layout.size();
        for (int i = 0; i < first; i++) {
            columns[i] = known.column(i).gather(matches.knownRows, matches.count, new Scratch());
        }
        table.fetch(matches, columns, first);
        return new Rows(matches.count, columns);
    }

    private int select(Rows rows, int[] kept) {
        if (residual != null && rows.size() > 0) {
            return residual.select(rows, kept);
        }
        for (int i = 0; i < kept.length; i++) {
            kept[i] = i;
        }
        return kept.length;
    }

    private static Matches withUnmatched(int knownRows, Matches matches, int[] kept, int count) {
        Matches padded = new Matches();
        int next = 0;
        for (int row = 0; row < knownRows; row++) {
            int before = padded.count;
            for (; next < count && matches.knownRows[kept[next]] == row; next++) {
                padded.add(row, matches.positions[kept[next]]);
            }
            if (padded.count == before) {
                padded.add(row, RowFinder.NO_ROW);
            }
        }
        return padded;
    }
}
