package io.colonnade.planner.functions.aggregate;

import static io.colonnade.planner.functions.Declarations.Form.AGGREGATE;
import static io.colonnade.planner.types.Types.BIGINT;
import static io.colonnade.planner.types.Types.BOOLEAN;
import static io.colonnade.planner.types.Types.BYTEA;
import static io.colonnade.planner.types.Types.INTEGER;
import static io.colonnade.planner.types.Types.JSON;
import static io.colonnade.planner.types.Types.JSONB;
import static io.colonnade.planner.types.Types.SMALLINT;
import static io.colonnade.planner.types.Types.TEXT;

import io.colonnade.error.SqlError;
import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.functions.AggregateFunction.Role;
import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.CallSite;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.functions.Kernel.Body;
import io.colonnade.planner.functions.Reducer;
import io.colonnade.planner.functions.json.JsonValues;
import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.Polymorphic;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.resource.Cancellation;
import io.colonnade.resource.Heap;
import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Declares the aggregates that gather values into one, and those on truth values and bits. */
public final class Gathering {
    private static final int ITEMS_PER_CHECK = 1 << 12;

    private Gathering() {}

    public static void declare(Declarations f) {
        if (f.named(AGGREGATE, "string_agg", "The values that are not NULL, each but the first after its delimiter.")) {
            for (SqlType type : List.of(TEXT, BYTEA)) {
                f.takes(type, type).specialized(type, call -> call.reduces(Role.ORDERED, () -> new Joining(type)));
            }
        }
        if (f.named(AGGREGATE, "array_agg", "The values, NULLs included, as an array.")) {
            f.takes(Polymorphic.ELEMENT).specialized(Polymorphic.ARRAY, call -> {
                if (call.type(0).id() == TypeId.ARRAY) {
                    throw SqlError.unsupported("an array of more than one dimension");
                }
                return listing(call, a -> a.nullable(0), items -> ArrayType.valueOf(new ArrayList<>(items)));
            });
        }
        for (SqlType type : List.of(JSON, JSONB)) {
            if (f.named(AGGREGATE, type + "_agg", "The values as a JSON array.")) {
                f.takes(Polymorphic.ANY)
                        .specialized(
                                type,
                                call -> listing(
                                        call,
                                        a -> JsonValues.of(a.nullable(0), call.type(0), a.environment()),
                                        items -> JsonValues.as(
                                                type,
                                                joined(
                                                        items,
                                                        call.type(0).id() == TypeId.ARRAY
                                                                        || call.type(0)
                                                                                        .id()
                                                                                == TypeId.RECORD
                                                                ? ", \n "
                                                                : ", ",
                                                        "[",
                                                        "]"))));
            }
            if (f.named(AGGREGATE, type + "_object_agg", "The keys and values as a JSON object.")) {
                f.takes(Polymorphic.ANY, Polymorphic.ANY)
                        .specialized(
                                type,
                                call -> listing(
                                        call,
                                        a -> JsonValues.member(call, a, 0),
                                        items -> JsonValues.as(type, joined(items, ", ", "{ ", " }"))));
            }
        }
        if (f.named(AGGREGATE, "bool_and every", "Whether all values are true.")) {
            f.takes(BOOLEAN).specialized(BOOLEAN, BasicAggregate.MINIMUM);
        }
        if (f.named(AGGREGATE, "bool_or", "Whether any value is true.")) {
            f.takes(BOOLEAN).specialized(BOOLEAN, BasicAggregate.MAXIMUM);
        }
        if (f.named(AGGREGATE, "bit_and", "The bitwise AND of the values.")) {
            onBits(f, (x, y) -> x & y);
        }
        if (f.named(AGGREGATE, "bit_or", "The bitwise OR of the values.")) {
            onBits(f, (x, y) -> x | y);
        }
        if (f.named(AGGREGATE, "bit_xor", "The bitwise exclusive OR of the values.")) {
            onBits(f, (x, y) -> x ^ y);
        }
    }

    private static void onBits(Declarations f, LongBinaryOperator operator) {
        for (SqlType type : List.of(SMALLINT, INTEGER, BIGINT)) {
            f.takes(type).specialized(type, call -> call.reduces(Role.UNORDERED, () -> new Bitwise(operator)));
        }
    }

    private static final class Bitwise implements Reducer.OfLongs {
        private final LongBinaryOperator operator;
        private long bits;
        private boolean started;

        Bitwise(LongBinaryOperator operator) {
            this.operator = operator;
        }

        @Override
        public void add(Environment environment, @Nullable Object[] arguments) {
            if (arguments[0] instanceof Long value) {
                add(value, value);
            }
        }

        @Override
        public void add(long value, long same) {
            bits = started ? operator.applyAsLong(bits, value) : value;
            started = true;
        }

        @Override
        public void merge(Reducer other) {
            if (other.result() instanceof Long value) {
                add(value, value);
            }
        }

        @Override
        public @Nullable Object result() {
            return started ? bits : null;
        }
    }

    private static String joined(List<@Nullable Object> items, String separator, String start, String end) {
        Heap.requireValue(
                items.stream().mapToLong(item -> String.valueOf(item).length()).sum());
        return items.stream().map(String::valueOf).collect(Collectors.joining(separator, start, end));
    }

    private static AggregateFunction listing(
            CallSite call, Body item, Function<List<@Nullable Object>, Object> finish) {
        return call.reduces(Role.ORDERED, () -> new Listing(item, finish, new ArrayList<>()));
    }

    private record Listing(Body item, Function<List<@Nullable Object>, Object> finish, List<@Nullable Object> items)
            implements Reducer {
        @Override
        public void add(Environment environment, @Nullable Object[] arguments) {
            items.add(item.call(Arguments.of(environment, arguments)));
            Cancellation.poll();
            if (items.size() % ITEMS_PER_CHECK == 0) {
                Heap.requireValue((long) Integer.BYTES * items.size());
            }
        }

        @Override
        public void merge(Reducer other) {
            items.addAll(((Listing) other).items);
        }

        @Override
        public @Nullable Object result() {
            return items.isEmpty() ? null : finish.apply(items);
        }
    }

    private static final class Joining implements Reducer.OfBytes {
        private final SqlType type;
        private final ByteSink joined = new ByteSink();
        private boolean started;
        private long checkedSize;

        Joining(SqlType type) {
            this.type = type;
        }

        @Override
        public void add(Environment environment, @Nullable Object[] arguments) {
            add(oneRow(arguments[0]), oneRow(arguments[1]), 0);
        }

        private Vector oneRow(@Nullable Object value) {
            return new ConstantVector(Kind.BYTES, value == null ? null : type.encode(value), 1);
        }

        @Override
        public void add(Vector values, Vector delimiters, int row) {
            if (values.isNull(row)) {
                return;
            } else if (started && !delimiters.isNull(row)) {
                append(delimiters.entries(), delimiters.entryOf(row));
            }
            started = true;
            append(values.entries(), values.entryOf(row));
        }

        private void append(BytesVector text, int entry) {
            long size = (long) joined.size() + text.length(entry);
            if (size > checkedSize) {
                checkedSize = size + size / 8;
                Heap.requireValue(size);
            }
            joined.put(text.data(), text.offsets()[entry], text.offsets()[entry + 1]);
        }

        @Override
        public void merge(Reducer other) {
            throw new IllegalStateException("joined text cannot be merged");
        }

        @Override
        public @Nullable Object result() {
            return started ? type.decode(Arrays.copyOf(joined.array(), joined.size())) : null;
        }
    }
}
