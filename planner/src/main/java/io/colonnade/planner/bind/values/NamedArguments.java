package io.colonnade.planner.bind.values;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.syntax.Expression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts arguments that are written {@code name => value} in their places. */
public final class NamedArguments {
    private NamedArguments() {}

    public static List<Expression> inOrder(Expression.Call call) {
        List<Expression> written = call.arguments();
        if (written.isEmpty() || !(written.get(written.size() - 1) instanceof Expression.Named)) {
            return written;
        }
        String function = call.name().name();
        List<String> names = parameterNames(function);
        // Only make_interval has defaults, and they are all zero.
        Expression absent = function.equals("make_interval") ? new Expression.Text("0", call.token()) : null;
        List<@Nullable Expression> placed = new ArrayList<>(Collections.nCopies(names.size(), null));
        for (int i = 0; i < written.size(); i++) {
            Expression argument = written.get(i);
            int place = argument instanceof Expression.Named named ? names.indexOf(named.name()) : i;
            if (place < 0 || place >= names.size() || placed.get(place) != null) {
                throw noSuchFunction(function, names);
            }
            placed.set(place, argument instanceof Expression.Named named ? named.value() : argument);
        }
        List<Expression> arguments = new ArrayList<>();
        for (Expression argument : placed) {
            Expression value = argument == null ? absent : argument;
            if (value == null) {
                throw noSuchFunction(function, names);
            }
            arguments.add(value);
        }
        return arguments;
    }

    private static List<String> parameterNames(String function) {
        return switch (function) {
            case "make_interval" -> List.of("years", "months", "weeks", "days", "hours", "mins", "secs");
            case "make_date" -> List.of("year", "month", "day");
            case "make_time" -> List.of("hour", "min", "sec");
            case "make_timestamp" -> List.of("year", "month", "mday", "hour", "min", "sec");
            default -> throw SqlError.unsupported("a named argument of " + function);
        };
    }

    private static SqlError noSuchFunction(String function, List<String> names) {
        return new SqlError(
                        SqlState.UNDEFINED_FUNCTION,
                        "function " + function + " does not exist with these argument names")
                .withHint("Its arguments are " + String.join(", ", names) + ".");
    }
}
