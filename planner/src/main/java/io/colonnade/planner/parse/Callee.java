package io.colonnade.planner.parse;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Ordering;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.TypeName;
import io.colonnade.planner.syntax.WindowSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The name of a call. Everything else in an expression that has a bracketed list is sent as a call too. */
final class Callee implements StandIn {
    enum Form {
        FUNCTION,
        JDBC_FUNCTION,
        PARENTHESES,
        ROW,
        ARRAY,
        GROUPING_SETS,
        CAST
    }

    final Form form;
    QualifiedName name;
    /** The keywords that stood between the arguments, as in {@code substring(s FROM 1 FOR 2)}. */
    String separators = "";

    @Nullable
    TypeName type;

    List<Ordering> withinGroup = List.of();

    @Nullable
    Expression filter;

    @Nullable
    WindowSpec over;

    Callee(Form form, QualifiedName name) {
        this.form = form;
        this.name = name;
    }

    Expression apply(List<Expression> arguments, boolean distinct, List<Ordering> order) {
        int token = name.token();
        return switch (form) {
            case PARENTHESES -> arguments.size() == 1 ? arguments.get(0) : new Expression.Row(arguments, token);
            case ROW -> new Expression.Row(arguments, token);
            case ARRAY -> new Expression.ArrayOf(arguments, token);
            case GROUPING_SETS -> new Expression.Grouping(Expression.GroupingKind.SETS, arguments, token);
            case CAST -> new Expression.Cast(arguments.get(0), requireNonNull(type), token);
            case JDBC_FUNCTION -> JdbcFunctions.translate(name.name(), arguments, token);
            case FUNCTION -> call(arguments, distinct, order);
        };
    }

    private Expression call(List<Expression> arguments, boolean distinct, List<Ordering> order) {
        boolean within = !withinGroup.isEmpty();
        if (within && (distinct || !order.isEmpty())) {
            String clause = distinct ? "DISTINCT" : "multiple ORDER BY clauses";
            throw new SqlError(SqlState.SYNTAX_ERROR, "cannot use " + clause + " with WITHIN GROUP").at(name.token());
        }
        return new Expression.Call(
                name, inCallOrder(arguments), distinct, within ? withinGroup : order, within, filter, over);
    }

    private List<Expression> inCallOrder(List<Expression> written) {
        return switch (separators.isEmpty() ? "" : name.name() + separators) {
            case "",
                    "substring from",
                    "substring from for",
                    "substring similar escape",
                    "overlay placing from",
                    "overlay placing from for" -> written;
            case "position in" -> List.of(written.get(1), written.get(0));
            case "btrim from", "ltrim from", "rtrim from" -> {
                List<Expression> rotated = new ArrayList<>(written);
                Collections.rotate(rotated, -1);
                yield rotated;
            }
            case "substring for" -> List.of(written.get(0), JdbcFunctions.integer(1, name.token()), written.get(1));
            case "substring for from" -> List.of(written.get(0), written.get(2), written.get(1));
            default ->
                throw new SqlError(SqlState.SYNTAX_ERROR, "syntax error in the arguments of " + name).at(name.token());
        };
    }
}
