package io.colonnade.planner.parse;

import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.TypeName;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operator in a run of operators and operands.
 *
 * @param symbol also a collation's name, an argument's or field's name, or the word after IS
 * @param negated whether NOT is part of it
 * @param bounds a subscript, or a slice's two ends
 */
record OperatorSign(
        Form form,
        Precedence precedence,
        String symbol,
        boolean negated,
        @Nullable TypeName type,
        List<@Nullable Expression> bounds,
        int token)
        implements StandIn {

    enum Form {
        PREFIX,
        NOT,
        ARGUMENT_NAME,
        INFIX,
        AND,
        OR,
        DISTINCT,
        BETWEEN,
        BETWEEN_SYMMETRIC,
        LIKE,
        SIMILAR,
        ESCAPE,
        AT_TIME_ZONE,
        OVERLAPS,
        IN,
        ANY,
        ALL,
        IS,
        COLLATE,
        CAST,
        FIELD,
        SUBSCRIPT
    }

    static OperatorSign of(Form form, Precedence precedence, String symbol, boolean negated, int token) {
        return new OperatorSign(form, precedence, symbol, negated, null, Collections.emptyList(), token);
    }
}
