package io.colonnade.planner.execute.flow;

import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.storage.vector.LongTest;
import java.util.ArrayList;
import java.util.List;

/** A join's promise that it has no use for a row whose {@code column} is NULL or fails {@code test}. */
public record KeyFilter(Column column, LongTest test) {
    /** Those of {@code filters} that are on one of {@code columns}. */
    public static List<KeyFilter> on(List<Column> columns, List<KeyFilter> filters) {
        return carried(filters, columns, columns);
    }

    /** The filters on each of {@code from}, moved to the same place in {@code to} where a bare column stands there. */
    public static List<KeyFilter> carried(List<KeyFilter> filters, List<? extends Expr> from, List<? extends Expr> to) {
        List<KeyFilter> carried = new ArrayList<>();
        for (KeyFilter filter : filters) {
            for (int i = 0; i < from.size(); i++) {
                if (Exprs.withoutRelabeling(from.get(i)) == filter.column
                        && Exprs.withoutRelabeling(to.get(i)) instanceof Column column) {
                    carried.add(new KeyFilter(column, filter.test));
                }
            }
        }
        return carried;
    }
}
