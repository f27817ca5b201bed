package io.colonnade.planner.bind.values;

import io.colonnade.planner.parse.Parser;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Literals;
import io.colonnade.planner.syntax.QualifiedName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls that name a sequence in a string. */
public final class SequenceCalls {
    private SequenceCalls() {}

    /** The name in {@code nextval('name')}, {@code nextval('name'::regclass)} and their kin; null for any other call. */
    public static @Nullable QualifiedName named(String function, List<Expression> arguments, Literals literals) {
        if (arguments.isEmpty()
                || !(function.equals("nextval") || function.equals("currval") || function.equals("setval"))) {
            return null;
        }
        // As in PostgreSQL, a cast to text leaves the name to be looked up at each call.
        Expression argument = arguments.get(0) instanceof Expression.Cast cast
                        && cast.type().name().name().equals("regclass")
                ? cast.operand()
                : arguments.get(0);
        return argument instanceof Expression.Literal name && !name.number()
                ? Parser.qualifiedName(literals.text(name.slot()))
                : null;
    }
}
