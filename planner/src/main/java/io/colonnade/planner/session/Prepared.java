package io.colonnade.planner.session;

import io.colonnade.planner.syntax.ParsedStatement;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A parsed text of any number of statements. It belongs to the session that prepared it. */
public final class Prepared {
    final PreparedPart[] parts;

    private final int parameterCount;

    Prepared(List<ParsedStatement> statements, @Nullable List<String> keyColumns) {
        parts = new PreparedPart[statements.size()];
        int count = 0;
        for (int i = 0; i < parts.length; i++) {
            parts[i] = new PreparedPart(statements.get(i), statements.get(i).command(), count, keyColumns);
            count += statements.get(i).parameterCount();
        }
        parameterCount = count;
    }

    public int parameterCount() {
        return parameterCount;
    }

    boolean returnsKeys(@Nullable List<String> keyColumns) {
        return parts.length == 0 || Objects.equals(parts[0].keyColumns, keyColumns);
    }
}
