package io.colonnade.planner.execute.window;

import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.WindowCall;
import io.colonnade.planner.syntax.WindowSpec;
import io.colonnade.storage.vector.LongVector;
import java.util.List;

/** How many rows away from a row its window calls may look. Within a short reach, even one partition can be shared out. */
final class Reach {
    static final long UNLIMITED = Long.MAX_VALUE;

    private Reach() {}

    static long of(List<WindowCall> calls, SortedRows rows) {
        long reach = 0;
        for (WindowCall call : calls) {
            WindowCall.Frame frame = call.frame();
            reach = Math.max(
                    reach,
                    switch (call.function()) {
                        case LAG, LEAD ->
                            call.arguments().size() > 1
                                    ? largest(call.arguments().get(1), rows)
                                    : 1;
                        case AGGREGATE, FIRST_VALUE, LAST_VALUE, NTH_VALUE ->
                            frame.unit() == WindowSpec.Unit.ROWS
                                    ? Math.max(of(frame.start(), rows), of(frame.end(), rows))
                                    : UNLIMITED;
                        case ROW_NUMBER -> rows.partitionKeys().isEmpty() ? 0 : UNLIMITED;
                        default -> UNLIMITED;
                    });
        }
        return reach;
    }

    private static long of(WindowCall.Bound bound, SortedRows rows) {
        Column offset = bound.offset();
        return offset != null ? largest(offset, rows) : bound.edge() == WindowSpec.Edge.CURRENT_ROW ? 0 : UNLIMITED;
    }

    private static long largest(Column distances, SortedRows rows) {
        return rows.rows().column(rows.layout().indexOf(distances)) instanceof LongVector longs
                ? (long) longs.magnitude()
                : UNLIMITED;
    }
}
