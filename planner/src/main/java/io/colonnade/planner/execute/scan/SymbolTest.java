package io.colonnade.planner.execute.scan;

import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Hashing;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongBitmap;
import io.colonnade.storage.vector.LongRange;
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
    private @Nullable LongTest passing;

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
        if (current != symbols) {
            symbols = current;
            passing = current == null ? null : current.size() > MOST_SYMBOLS ? byLookUp(current) : byTrying(current);
        }
        return passing;
    }

    private LongTest byTrying(BytesVector all) {
        LongBitmap members = new LongBitmap(0, all.size());
        int[] codes = new int[all.size()];
        int count = execution.compile(condition, List.of(column)).select(Batch.of(all.size(), all), codes);
        for (int i = 0; i < count; i++) {
            members.add(codes[i]);
        }
        return members;
    }

    /** For a condition that names its symbols: {@code =}, {@code <>} or IN, with constants. */
    private @Nullable LongTest byLookUp(BytesVector all) {
        boolean differs = condition instanceof Expr.Compare compare && compare.operator() == Comparison.NOT_EQUAL;
        boolean equals = condition instanceof Expr.InList
                || (condition instanceof Expr.Compare compare && compare.operator() == Comparison.EQUAL);
        List<Expr> operands = condition.operands();
        if (!(differs || equals)
                || !all.isIndexed()
                || !column.type().isPlain()
                || Exprs.withoutRelabeling(operands.get(0)) != column) {
            return null;
        }
        LongBitmap members = new LongBitmap(0, operands.size() > 2 ? all.size() : 0);
        for (Expr operand : operands.subList(1, operands.size())) {
            if (!(operand instanceof Expr.Constant constant
                    && constant.value() != null
                    && constant.type().isPlain()
                    && constant.type().encode(constant.value()) instanceof byte[] text)) {
                return null;
            }
            int code = all.find(Hashing.of(text, 0, text.length), text, 0, text.length);
            if (operands.size() == 2) {
                return new LongRange(code, code, differs);
            } else if (code >= 0) {
                members.add(code);
            }
        }
        return members;
    }
}
