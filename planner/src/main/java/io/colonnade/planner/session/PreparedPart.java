package io.colonnade.planner.session;

import io.colonnade.planner.syntax.Command;
import io.colonnade.planner.syntax.ParsedStatement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement of a {@link Prepared}, and the plan that it last ran with. */
final class PreparedPart {
    final ParsedStatement statement;
    final Command command;
    final int firstParameter;
    final @Nullable List<String> keyColumns;

    @Nullable
    BoundStatement bound;
    /** The values of this text's lifted literals under that plan. */
    @Nullable
    Object[] lifted = {};
    /** Whether the plan and those values may serve again. */
    boolean reusable;

    PreparedPart(ParsedStatement statement, Command command, int firstParameter, @Nullable List<String> keyColumns) {
        this.statement = statement;
        this.command = command;
        this.firstParameter = firstParameter;
        this.keyColumns = keyColumns;
    }

    /** A command inside this one, such as what an EXPLAIN explains. */
    PreparedPart inner(Command inside) {
        return new PreparedPart(statement, inside, firstParameter, null);
    }
}
