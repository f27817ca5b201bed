package io.colonnade.planner.evaluate;

import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesBuilder;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one shape of kernel on each row, and gives NULL without calling a strict one where an argument is NULL. */
abstract class KernelRunner {
    private static final int ROWS_BEFORE_PRIVATE_LOOPS = 4 * Batch.CAPACITY;

    final ScalarFunction function;
    final Scratch result = new Scratch();
    private long rowsSeen;

    KernelRunner(ScalarFunction function) {
        this.function = function;
    }

    /** {@code types} are those of the arguments that the kernel takes, which after preparing are not all the function's. */
    static KernelRunner of(Kernel kernel, ScalarFunction function, List<SqlType> types, StatementContext context) {
        if (kernel instanceof Kernel.LongBinary binary) {
            return new Binary(binary, null, function);
        } else if (kernel instanceof Kernel.Hastened hastened) {
            return new Binary(hastened.general(), hastened.bulk(), function);
        } else if (kernel instanceof Kernel.Combining combining) {
            return new CombiningRunner(combining.combine(), function);
        } else if (kernel instanceof Kernel.LongUnary unary) {
            return new Unary(unary, function);
        } else if (kernel instanceof Kernel.Widening widening) {
            return new Widening(widening, function, types, context);
        } else if (kernel instanceof Kernel.Preparing preparing) {
            return new Preparing(preparing, function, context);
        } else if (kernel instanceof Kernel.Boxed boxed) {
            return new Boxed(boxed, function, types, context);
        }
        return new OnBytes(kernel, function);
    }

    /** One call site for all runners, for the reason that {@link Evaluator#evaluate} gives. */
    final Vector run(Vector[] arguments, int size, long @Nullable [] present) {
        // Single rows never earn a copy of the loops, however many of them come.
        rowsSeen += size - 1;
        return apply(arguments, size, present);
    }

    /** @param present the rows in which no argument is NULL */
    abstract Vector apply(Vector[] arguments, int size, long @Nullable [] present);

    final KernelLoops loopsFor(Kernel kernel) {
        return rowsSeen < ROWS_BEFORE_PRIVATE_LOOPS ? PrivateLoops.SHARED : PrivateLoops.of(kernel);
    }

    final LongVector longs(long[] values, int size, long @Nullable [] validity) {
        return new LongVector(
                values,
                size,
                validity,
                function.resultType().minimum(),
                function.resultType().maximum());
    }

    private static final class Unary extends KernelRunner {
        private final Kernel.LongUnary kernel;
        private final FlatLongs flat = new FlatLongs();

        Unary(Kernel.LongUnary kernel, ScalarFunction function) {
            super(function);
            this.kernel = kernel;
        }

        @Override
        Vector apply(Vector[] arguments, int size, long @Nullable [] present) {
            long[] out = result.longs(size);
            loopsFor(kernel).unary(kernel, flat.of(arguments[0]).values(), present, size, out);
            LongVector values = longs(out, size, present);
            // Rescaling a numeric would otherwise cost the arithmetic above it its proof that nothing overflows.
            return function.trait() == ScalarFunction.Trait.INCREASING ? values.measured() : values;
        }
    }

    private static final class Binary extends KernelRunner {
        private final Kernel.LongBinary kernel;
        private final Kernel.@Nullable Bulk bulk;
        private final FlatLongs firstLongs = new FlatLongs();
        private final FlatLongs secondLongs = new FlatLongs();

        Binary(Kernel.LongBinary kernel, Kernel.@Nullable Bulk bulk, ScalarFunction function) {
            super(function);
            this.bulk = bulk;
            this.kernel = kernel;
        }

        @Override
        Vector apply(Vector[] arguments, int size, long @Nullable [] present) {
            LongVector left = firstLongs.of(arguments[0]);
            LongVector right = secondLongs.of(arguments[1]);
            LongVector unchecked = BoundedArithmetic.apply(function, left, right, present, result);
            if (unchecked != null) {
                return unchecked;
            }
            long[] out = result.longs(size);
            if (bulk == null || !bulk.applyToAll(left.values(), right.values(), size, out)) {
                loopsFor(kernel).binary(kernel, left.values(), right.values(), present, size, out);
            }
            return longs(out, size, present);
        }
    }

    private static final class OnBytes extends KernelRunner {
        private static final int MANY_ROWS = 16;

        private final Kernel kernel;
        private final Scratch secondEntries = new Scratch();
        private final BytesBuilder built = new BytesBuilder(0);

        OnBytes(Kernel kernel, ScalarFunction function) {
            super(function);
            this.kernel = kernel;
        }

        @Override
        Vector apply(Vector[] arguments, int size, long @Nullable [] present) {
            BytesVector entries = arguments[0].entries();
            boolean flat = entries == arguments[0] && size >= MANY_ROWS;
            if (kernel instanceof Kernel.BytesToLong measure) {
                long[] out = result.longs(size);
                if (!flat || !measure.applyToAll(entries, out, result)) {
                    loopsFor(kernel)
                            .bytesToLong(measure, entries, arguments[0].entryNumbers(result), present, size, out);
                }
                return longs(out, size, present);
            }
            built.clear();
            if (kernel instanceof Kernel.BytesBinary binary) {
                applyToPairs(binary, arguments[0], arguments[1], present);
                return built.view();
            }
            Kernel.BytesToBytes mapping = (Kernel.BytesToBytes) kernel;
            BytesVector all = flat ? mapping.applyToAll(entries, result) : null;
            if (all != null) {
                return all;
            }
            loopsFor(kernel).bytesToBytes(mapping, entries, arguments[0].entryNumbers(result), present, size, built);
            return built.view();
        }

        private void applyToPairs(Kernel.BytesBinary binary, Vector left, Vector right, long @Nullable [] present) {
            BytesVector lefts = left.entries();
            BytesVector rights = right.entries();
            int[] leftEntries = left.entryNumbers(result);
            int[] rightEntries = right.entryNumbers(secondEntries);
            for (int row = 0; row < left.size(); row++) {
                if (Bits.isValid(present, row)) {
                    binary.apply(lefts, leftEntries[row], rights, rightEntries[row], built);
                } else {
                    built.appendNull();
                }
            }
        }
    }

    private static final class Boxed extends KernelRunner {
        private static final int ROWS_BETWEEN_CHECKS = 16;

        private final Kernel.Boxed kernel;
        private final List<SqlType> types;
        private final StatementContext context;
        private final @Nullable Object[] values;
        private final VectorBuilder built;

        Boxed(Kernel.Boxed kernel, ScalarFunction function, List<SqlType> types, StatementContext context) {
            super(function);
            this.kernel = kernel;
            this.types = types;
            this.context = context;
            this.values = new Object[types.size()];
            this.built = VectorBuilder.of(function.resultType().kind(), 0);
        }

        @Override
        Vector apply(Vector[] arguments, int size, long @Nullable [] present) {
            built.clear();
            boolean constantsRead = false;
            for (int row = 0; row < size; row++) {
                if (function.strict() && !Bits.isValid(present, row)) {
                    built.appendNull();
                    continue;
                }
                for (int i = 0; i < values.length; i++) {
                    if (!constantsRead || !(arguments[i] instanceof ConstantVector)) {
                        values[i] = types.get(i).valueAt(arguments[i], row);
                    }
                }
                constantsRead = true;
                function.resultType().append(built, kernel.apply(context.environment(), values));
                if (row % ROWS_BETWEEN_CHECKS == ROWS_BETWEEN_CHECKS - 1) {
                    context.cancellation().check();
                }
            }
            return built.view();
        }
    }

    private static final class Widening extends KernelRunner {
        private final KernelRunner fast;
        private final KernelRunner wide;

        Widening(Kernel.Widening kernel, ScalarFunction function, List<SqlType> types, StatementContext context) {
            super(function);
            this.fast = of(kernel.fast(), function, types, context);
            this.wide = of(kernel.wide(), function, types, context);
        }

        @Override
        Vector apply(Vector[] arguments, int size, long @Nullable [] present) {
            for (Vector argument : arguments) {
                if (argument.kind() == Kind.OBJECT) {
                    return wide.run(arguments, size, present);
                }
            }
            try {
                return fast.run(arguments, size, present);
            } catch (ArithmeticException overflow) {
                return wide.run(arguments, size, present);
            }
        }
    }

    private static final class Preparing extends KernelRunner {
        private final Kernel.Preparing kernel;
        private final StatementContext context;
        private final KernelRunner general;
        private @Nullable Object @Nullable [] preparedFor;
        private @Nullable KernelRunner prepared;

        Preparing(Kernel.Preparing kernel, ScalarFunction function, StatementContext context) {
            super(function);
            this.kernel = kernel;
            this.context = context;
            this.general = of(kernel.general(), function, function.parameterTypes(), context);
        }

        @Override
        Vector apply(Vector[] arguments, int size, long @Nullable [] present) {
            @Nullable Object[] constants = new Object[arguments.length];
            for (int i = 0; i < arguments.length; i++) {
                constants[i] = i != kernel.varying() && arguments[i] instanceof ConstantVector constant
                        ? constant.value()
                        : null;
                if (i != kernel.varying() && constants[i] == null) {
                    return general.run(arguments, size, present);
                }
            }
            if (!Arrays.deepEquals(constants, preparedFor)) {
                prepared = prepare(arguments);
                preparedFor = constants;
            }
            return prepared == null
                    ? general.run(arguments, size, present)
                    : prepared.run(new Vector[] {arguments[kernel.varying()]}, size, present);
        }

        private @Nullable KernelRunner prepare(Vector[] arguments) {
            List<SqlType> types = function.parameterTypes();
            @Nullable Object[] values = new Object[arguments.length];
            for (int i = 0; i < arguments.length; i++) {
                values[i] = i == kernel.varying() ? null : types.get(i).valueAt(arguments[i], 0);
            }
            Kernel ready = kernel.prepare().prepare(context.environment(), values);
            return ready == null ? null : of(ready, function, List.of(types.get(kernel.varying())), context);
        }
    }
}
