package io.colonnade.planner.bind.values;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Literals;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.TimeContext;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of one statement. Literals can be lifted to parameters too, numbered after the real ones, so that a
 * plan serves every text of the same shape.
 */
public final class Parameters {
    private record Lifted(Expression.Literal literal, SqlType type) {}

    private final List<SqlType> types = new ArrayList<>();
    private final boolean lifts;
    private final List<Lifted> lifted = new ArrayList<>();
    private final BitSet liftedSlots = new BitSet();
    private Literals original = Literals.NONE;
    private @Nullable TimeContext time;

    /** @param declared null where the context is to decide */
    public Parameters(List<@Nullable SqlType> declared, boolean liftLiterals) {
        for (SqlType type : declared) {
            types.add(type == null ? Types.UNKNOWN : type);
        }
        lifts = liftLiterals;
    }

    public static Parameters none() {
        return new Parameters(new ArrayList<>(), false);
    }

    /** The types of the real parameters, once the statement is bound. */
    public List<SqlType> types() {
        int open = types.indexOf(Types.UNKNOWN);
        if (open >= 0) {
            throw new SqlError(
                    SqlState.INDETERMINATE_DATATYPE, "could not determine data type of parameter $" + (open + 1));
        }
        return types;
    }

    /** The Java values of the lifted literals in a text of this shape; null if the plan does not serve that text. */
    public @Nullable Object @Nullable [] liftedValues(Literals literals) {
        for (int slot = liftedSlots.nextClearBit(0);
                slot < original.size();
                slot = liftedSlots.nextClearBit(slot + 1)) {
            if (!original.text(slot).equals(literals.text(slot))) {
                return null;
            }
        }
        @Nullable Object[] values = new Object[lifted.size()];
        for (int i = 0; i < values.length; i++) {
            Expression.Literal literal = lifted.get(i).literal();
            SqlType type = lifted.get(i).type();
            try {
                if (literal.number()) {
                    Expr.Constant number = Numbers.constant(literal, literals);
                    if (!number.type().equals(type)) {
                        return null;
                    }
                    values[i] = number.value();
                } else {
                    values[i] = type.parse(literals.text(literal.slot()), requireNonNull(time));
                }
            } catch (SqlError e) {
                throw e.at(literal.token());
            }
        }
        return values;
    }

    public void start(Literals literals, TimeContext context) {
        if (time == null) {
            original = literals;
            time = context;
        }
    }

    public boolean isReal(Expr.Parameter parameter) {
        return parameter.index() < types.size();
    }

    public boolean lifts() {
        return lifts;
    }

    public Expr.Parameter lift(Expression.Literal literal, SqlType type) {
        liftedSlots.set(literal.slot());
        lifted.add(new Lifted(literal, type));
        return new Expr.Parameter(types.size() + lifted.size() - 1, type);
    }

    public Expr.Parameter reference(int index) {
        if (index >= types.size()) {
            throw new SqlError(SqlState.UNDEFINED_PARAMETER, "there is no parameter $" + (index + 1));
        }
        return new Expr.Parameter(index, types.get(index));
    }

    /** Gives an open parameter a type. One that another use has decided meanwhile keeps that type. */
    public Expr.Parameter resolve(Expr.Parameter open, SqlType type) {
        int index = open.index();
        if (index < types.size()) {
            if (types.get(index).id() == TypeId.UNKNOWN) {
                types.set(index, type);
            }
            return reference(index);
        }
        Lifted string = lifted.get(index - types.size());
        if (string.type().id() != TypeId.UNKNOWN) {
            return lift(string.literal(), type);
        }
        lifted.set(index - types.size(), new Lifted(string.literal(), type));
        return new Expr.Parameter(index, type);
    }
}
