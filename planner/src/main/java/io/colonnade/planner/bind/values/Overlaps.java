package io.colonnade.planner.bind.values;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code (start, end) OVERLAPS (start, end)}, where an end may be a length. */
public final class Overlaps {
    private Overlaps() {}

    public static Expr bind(List<Expr> written, Coercions coercions) {
        List<Expr> ends = new ArrayList<>(written);
        for (int start = 0; start < ends.size(); start += 2) {
            if (ends.get(start + 1).type().id() == TypeId.INTERVAL) {
                if (Exprs.hasSubquery(ends.get(start)) || Exprs.isVolatile(ends.get(start))) {
                    throw SqlError.unsupported("OVERLAPS with a length and a start that is a subquery or volatile");
                }
                ends.set(start + 1, coercions.operator("+", ends.get(start), ends.get(start + 1)));
            }
        }
        ends = new Comparisons(coercions).aligned(ends);
        if (ends.get(0).type().category() != TypeId.Category.DATETIME) {
            throw new SqlError(SqlState.UNDEFINED_FUNCTION, "OVERLAPS needs dates, times or timestamps");
        }
        return OnceOnly.call(
                "overlaps",
                ends,
                Types.BOOLEAN,
                values -> overlap(
                        Period.of((Long) values.nullable(0), (Long) values.nullable(1)),
                        Period.of((Long) values.nullable(2), (Long) values.nullable(3))));
    }

    /** With one end unknown, the known one counts as the start. */
    private record Period(long start, @Nullable Long end) {
        static @Nullable Period of(@Nullable Long one, @Nullable Long other) {
            if (one == null) {
                return other == null ? null : new Period(other, null);
            }
            return other == null ? new Period(one, null) : new Period(Math.min(one, other), Math.max(one, other));
        }
    }

    private static @Nullable Boolean overlap(@Nullable Period one, @Nullable Period other) {
        if (one == null || other == null) {
            return null;
        }
        Period earlier = one.start <= other.start ? one : other;
        Period later = one.start <= other.start ? other : one;
        if (earlier.end == null) {
            return null;
        } else if (later.start < earlier.end && later.start > earlier.start) {
            return true;
        }
        return later.end == null ? null : later.start == earlier.start;
    }
}
