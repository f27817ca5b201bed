package io.colonnade.planner.session;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.parse.Parser;
import io.colonnade.planner.syntax.Change;
import io.colonnade.planner.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the calls that hold several statements: scripts and batches. */
final class ScriptRunner {
    private static final @Nullable SqlType[] NO_TYPES = {};
    private static final @Nullable Object[] NO_VALUES = {};

    private final StatementRunner runner;

    ScriptRunner(StatementRunner runner) {
        this.runner = runner;
    }

    /** The first result, which leads to the others. */
    Result run(Prepared text, @Nullable SqlType[] types, @Nullable Object[] values, long maxRows) {
        Result head = new Result(0);
        Result last = head;
        try {
            for (PreparedPart part : text.parts) {
                last.following = runner.run(part, types, values, maxRows);
                last = last.following;
                part.bound = null;
            }
        } catch (RuntimeException e) {
            closeAll(head);
            throw e;
        }
        return head.following == null ? head : head.following;
    }

    Result runBatch(Prepared text, List<ParameterRow> rows, long[] counts) {
        if (text.parts.length == 1 && text.parts[0].command instanceof Change) {
            return runner.runBatch(text.parts[0], rows, counts);
        }
        for (int i = 0; i < rows.size(); i++) {
            counts[i] = count(text, rows.get(i).types(), rows.get(i).values());
        }
        return new Result(0);
    }

    Result runBatch(List<String> texts, long[] counts) {
        for (int i = 0; i < texts.size(); i++) {
            Prepared text = new Prepared(Parser.parse(texts.get(i)), null);
            if (text.parameterCount() > 0) {
                throw new SqlError(SqlState.UNDEFINED_PARAMETER, "there is no parameter $1");
            }
            counts[i] = count(text, NO_TYPES, NO_VALUES);
        }
        return new Result(0);
    }

    Description describe(Prepared text, @Nullable SqlType[] types) {
        List<SqlType> parameterTypes = new ArrayList<>();
        List<OutputColumn> columns = null;
        for (PreparedPart part : text.parts) {
            Description description = runner.describe(part, types);
            parameterTypes.addAll(description.parameterTypes());
            columns = part == text.parts[0] ? description.columns() : columns;
        }
        return new Description(parameterTypes, columns);
    }

    private long count(Prepared text, @Nullable SqlType[] types, @Nullable Object[] values) {
        Result result = run(text, types, values, 0);
        closeAll(result);
        return Math.max(0, result.updateCount());
    }

    private static void closeAll(Result first) {
        for (Result result = first; result != null; result = result.following) {
            result.close();
        }
    }
}
