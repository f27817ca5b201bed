package io.colonnade.planner.execute.scan;

import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongBitmap;
import io.colonnade.storage.vector.LongTest;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A condition on one text column as the set of its symbols that pass, so that a scan can test packed codes. */
final class SymbolTest {
    private static final int MOST_SYMBOLS = Batch.CAPACITY;

    private final Expr condition;
    private final Column column;
    private final Execution execution;
    private @Nullable BytesVector symbols;
    private @Nullable LongBitmap passing;

    private SymbolTest(Expr condition, Column column, Execution execution) {
        this.condition = condition;
        this.column = column;
        this.execution = execution;
    }

    /** Null unless the condition reads one text column, drops its NULLs, and cannot fail on a symbol that no row uses. */
    static @Nullable SymbolTest of(Expr condition, Execution execution) {
        Set<Column> columns = Exprs.columns(condition);
        Column column = columns.size() == 1 ? columns.iterator().next() : null;
        boolean suitable = column != null
                && column.type().kind() == Kind.BYTES
                && !Exprs.canFail(condition)
                && !Exprs.isVolatile(condition);
        return column != null && suitable && Exprs.rejectsNulls(condition, columns)
                ? new SymbolTest(condition, column, execution)
                : null;
    }

    Column column() {
        return column;
    }

    /** The codes that pass; null if the chunk has none, or too many to try them all. */
    @Nullable
    LongTest codesFor(ColumnChunk chunk) {
        BytesVector current = chunk.symbols();
        if (current == null || current.size() > MOST_SYMBOLS) {
            return null;
        } else if (current != symbols || passing == null) {
            symbols = current;
            passing = new LongBitmap(0, current.size());
            int[] codes = new int[current.size()];
            int count = execution.compile(condition, List.of(column)).select(Batch.of(current.size(), current), codes);
            for (int i = 0; i < count; i++) {
                passing.add(codes[i]);
            }
        }
        return passing;
    }
}
