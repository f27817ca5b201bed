package io.colonnade.planner.functions.aggregate;

import static io.colonnade.planner.types.Types.BIGINT;
import static io.colonnade.planner.types.Types.CHAR;
import static io.colonnade.planner.types.Types.DATE;
import static io.colonnade.planner.types.Types.DOUBLE;
import static io.colonnade.planner.types.Types.INTEGER;
import static io.colonnade.planner.types.Types.INTERVAL;
import static io.colonnade.planner.types.Types.NUMERIC;
import static io.colonnade.planner.types.Types.OID;
import static io.colonnade.planner.types.Types.REAL;
import static io.colonnade.planner.types.Types.SMALLINT;
import static io.colonnade.planner.types.Types.TEXT;
import static io.colonnade.planner.types.Types.TIME;
import static io.colonnade.planner.types.Types.TIMESTAMP;
import static io.colonnade.planner.types.Types.TIMESTAMPTZ;
import static io.colonnade.planner.types.Types.fixedNumeric;

import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.functions.AggregateFunction.Role;
import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.CallSite;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.functions.Overload;
import io.colonnade.planner.functions.Reducer;
import io.colonnade.planner.functions.number.Arithmetic;
import io.colonnade.planner.functions.number.Decimals;
import io.colonnade.planner.functions.time.TimeArithmetic;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.Polymorphic;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.time.Interval;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The five aggregates that the optimizer and the executor know by their role. */
public enum BasicAggregate implements Overload.Specializer {
    COUNT(Role.COUNT),
    SUM(Role.SUM),
    AVERAGE(Role.AVERAGE),
    MINIMUM(Role.MINIMUM),
    MAXIMUM(Role.MAXIMUM);

    private final Role role;

    BasicAggregate(Role role) {
        this.role = role;
    }

    public static void declare(Declarations f) {
        if (f.named(Declarations.Form.AGGREGATE, "count", "The number of rows, or of values that are not NULL.")) {
            f.takes(Polymorphic.ANY).optional(1).specialized(BIGINT, COUNT);
        }
        if (f.named(Declarations.Form.AGGREGATE, "sum", "The total.")) {
            f.takes(SMALLINT).specialized(BIGINT, SUM);
            f.takes(INTEGER).specialized(BIGINT, SUM);
            f.takes(BIGINT).specialized(fixedNumeric(0), SUM);
            for (SqlType type : List.of(NUMERIC, REAL, DOUBLE, INTERVAL)) {
                f.takes(type).specialized(type, SUM);
            }
        }
        if (f.named(Declarations.Form.AGGREGATE, "avg", "The arithmetic mean.")) {
            for (SqlType type : List.of(SMALLINT, INTEGER, BIGINT, NUMERIC)) {
                f.takes(type).specialized(NUMERIC, AVERAGE);
            }
            f.takes(DOUBLE).specialized(DOUBLE, AVERAGE);
            f.takes(INTERVAL).specialized(INTERVAL, AVERAGE);
        }
        if (f.named(Declarations.Form.AGGREGATE, "min", "The least value.")) {
            MINIMUM.declareForOrderedTypes(f);
        }
        if (f.named(Declarations.Form.AGGREGATE, "max", "The greatest value.")) {
            MAXIMUM.declareForOrderedTypes(f);
        }
    }

    private void declareForOrderedTypes(Declarations f) {
        for (SqlType type : List.of(
                SMALLINT,
                INTEGER,
                BIGINT,
                OID,
                NUMERIC,
                REAL,
                DOUBLE,
                TEXT,
                CHAR,
                DATE,
                TIME,
                TIMESTAMP,
                TIMESTAMPTZ,
                INTERVAL,
                Polymorphic.ENUM,
                Polymorphic.ARRAY)) {
            f.takes(type).specialized(type, this);
        }
    }

    @Override
    public AggregateFunction specialize(CallSite call) {
        if (this != COUNT && (call.type(0) == NUMERIC || call.type(0) == CHAR)) {
            SqlType narrow = call.type(0) == CHAR ? call.given(0) : call.numeric(0);
            call.taking(0, narrow).giving(this == AVERAGE ? NUMERIC : narrow);
        }
        return call.reduces(role, new Reducers(this, call.result()));
    }

    private Reducer reducer(SqlType result) {
        return switch (this) {
            case COUNT -> new Counting();
            case SUM -> new Folding(lift(result), addition(result), (sum, count) -> sum);
            case AVERAGE ->
                new Folding(lift(result), addition(result), BasicAggregate::mean)
                        .givenBy((count, sum, squares) -> mean(sum, count));
            case MINIMUM -> new Folding((kept, next) -> result.compare(kept, next) < 0 ? kept : next);
            case MAXIMUM -> new Folding((kept, next) -> result.compare(kept, next) > 0 ? kept : next);
        };
    }

    private static UnaryOperator<Object> lift(SqlType result) {
        return value ->
                result.id() == TypeId.NUMERIC && value instanceof Long whole ? BigDecimal.valueOf(whole) : value;
    }

    private static BinaryOperator<Object> addition(SqlType result) {
        return switch (result.id()) {
            case BIGINT -> (left, right) -> (Long) left + (Long) right;
            case NUMERIC -> (left, right) -> ((BigDecimal) left).add((BigDecimal) right);
            case INTERVAL -> (left, right) -> ((Interval) left).plus((Interval) right);
            default -> (left, right) -> Arithmetic.add((FloatType) result, (Double) left, (Double) right);
        };
    }

    private static Object mean(Object sum, long count) {
        if (sum instanceof BigDecimal exact) {
            return Decimals.divide(exact, BigDecimal.valueOf(count));
        }
        return sum instanceof Interval span
                ? TimeArithmetic.divided(span, (double) count)
                : (Object) ((Double) sum / count);
    }
    /** A class and not a lambda, because {@code count(*)} is on the path of a first small test. */
    private record Reducers(BasicAggregate aggregate, SqlType result) implements Supplier<Reducer> {
        @Override
        public Reducer get() {
            return aggregate.reducer(result);
        }
    }

    /** Counts the rows in which no argument is NULL. */
    static final class Counting implements Reducer {
        private long count;

        @Override
        public void add(Environment environment, @Nullable Object[] arguments) {
            count += Arguments.of(environment, arguments).hasNull() ? 0 : 1;
        }

        @Override
        public void merge(Reducer other) {
            count += ((Counting) other).count;
        }

        @Override
        public Object result() {
            return count;
        }
    }
}
