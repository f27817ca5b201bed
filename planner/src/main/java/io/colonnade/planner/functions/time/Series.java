package io.colonnade.planner.functions.time;

import static io.colonnade.planner.types.Types.BIGINT;
import static io.colonnade.planner.types.Types.INTEGER;
import static io.colonnade.planner.types.Types.INTERVAL;
import static io.colonnade.planner.types.Types.NUMERIC;
import static io.colonnade.planner.types.Types.TIMESTAMP;
import static io.colonnade.planner.types.Types.TIMESTAMPTZ;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.CallSite;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.ListedRows;
import io.colonnade.planner.functions.TableFunction;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.time.Interval;
import io.colonnade.storage.vector.LongBuilder;
import io.colonnade.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Declares {@code generate_series}, for numbers and for timestamps. */
public final class Series {
    private Series() {}

    public static void declare(Declarations f) {
        if (f.named(Declarations.Form.TABLE, "generate_series", "The values from a start to a stop, by a step.")) {
            for (SqlType type : List.of(INTEGER, BIGINT, NUMERIC)) {
                f.takes(type, type, type).optional(1).specialized(type, Series::specialize);
            }
            for (SqlType type : List.of(TIMESTAMP, TIMESTAMPTZ)) {
                f.takes(type, type, INTERVAL).specialized(type, Series::specialize);
            }
        }
    }

    private static TableFunction specialize(CallSite call) {
        SqlType type = call.result();
        return call.generates((environment, values) -> {
            Arguments a = Arguments.of(environment, values);
            if (a.hasNull()) {
                return ListedRows.none();
            }
            if (type.id().isInteger()) {
                return new Counting(a.whole(0), a.whole(1), a.count() > 2 ? a.whole(2) : 1);
            }
            if (type == NUMERIC) {
                BigDecimal step = a.count() > 2 ? a.decimal(2) : BigDecimal.ONE;
                return stepping(type, a, step.signum(), value -> ((BigDecimal) value).add(step));
            }
            Interval step = a.interval(2);
            ZoneId zone = type == TIMESTAMPTZ ? a.zone() : ZoneOffset.UTC;
            return stepping(
                    type,
                    a,
                    INTERVAL.compare(step, Interval.ZERO),
                    value -> TimeArithmetic.plus((Long) value, step, zone));
        });
    }

    private static TableFunction.Rows stepping(SqlType type, Arguments a, int direction, UnaryOperator<Object> next) {
        Object stop = a.value(1);
        int sign = direction(direction);
        return ListedRows.of(
                type,
                Stream.iterate(a.value(0), value -> Integer.signum(type.compare(value, stop)) != sign, next)
                        .iterator());
    }

    private static int direction(long step) {
        if (step == 0) {
            throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "step size cannot equal zero");
        }
        return Long.signum(step);
    }

    private static final class Counting implements TableFunction.Rows {
        private final long step;
        private long next;
        // Unsigned, since a series may cross the whole range of a long.
        private long stepsLeft;
        private boolean ended;

        Counting(long start, long stop, long step) {
            int sign = direction(step);
            this.step = step;
            next = start;
            ended = Integer.signum(Long.compare(start, stop)) == sign;
            stepsLeft = Long.divideUnsigned(sign * (stop - start), sign * step);
        }

        @Override
        public int appendTo(VectorBuilder[] columns, int limit) {
            if (ended) {
                return 0;
            }

            ended = Long.compareUnsigned(stepsLeft, limit) < 0;
            int count = ended ? (int) stepsLeft + 1 : limit;
            ((LongBuilder) columns[0]).appendSequence(next, step, count);
            next += step * count;
            stepsLeft -= count;
            return count;
        }
    }
}
