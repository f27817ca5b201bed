package io.colonnade.planner.evaluate;

import io.colonnade.error.SqlError;
import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.ByteSink;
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

    private static final int MANY_ROWS = 16;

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
        } else if (kernel instanceof Kernel.Body body) {
            return new Boxed(body, function, new RowArguments(types, context));
        } else if (kernel instanceof Kernel.Writing writing) {
            return new Writer(writing, function, new RowArguments(types, context));
        }
        return new Measure((Kernel.BytesToLong) kernel, function);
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

    /** @param bits the OR of all values, or any negative number */
    final LongVector longs(long[] values, int size, long @Nullable [] validity, long bits) {
        SqlType type = function.resultType();
        return bits < 0
                ? new LongVector(values, size, validity, type.minimum(), type.maximum())
                : new LongVector(values, size, validity, 0, Math.min(bits, type.maximum()));
    }

    /** Whether a kernel might do all of these rows at once. */
    private static boolean isFlatText(Vector argument) {
        return argument instanceof BytesVector && argument.size() >= MANY_ROWS;
    }

    private static final class Unary extends KernelRunner {
        private final Kernel.LongUnary kernel;
        private final FlatLongs flat = new FlatLongs();
        private boolean boundsMap = true;

        Unary(Kernel.LongUnary kernel, ScalarFunction function) {
            super(function);
            this.kernel = kernel;
        }

        @Override
        Vector apply(Vector[] arguments, int size, long @Nullable [] present) {
            long[] out = result.longs(size);
            LongVector in = flat.of(arguments[0]);
            LongVector values =
                    longs(out, size, present, loopsFor(kernel).unary(kernel, in.values(), present, size, out));
            boolean increasing = function.trait() == ScalarFunction.Trait.INCREASING;
            LongVector bounded = increasing || kernel instanceof Kernel.Rising ? withMappedBounds(values, in) : null;
            // Rescaling a numeric would otherwise cost the arithmetic above it its proof that nothing overflows.
            return bounded != null ? bounded : increasing ? values.measured() : values;
        }

        /** The results for the argument's bounds are bounds too. Null if those are too wide to be of use. */
        private @Nullable LongVector withMappedBounds(LongVector values, LongVector in) {
            SqlType type = function.parameterTypes().get(0);
            if (boundsMap && values.size() >= MANY_ROWS && in.low() > type.minimum() && in.high() < type.maximum()) {
                try {
                    return new LongVector(
                            values.values(),
                            values.size(),
                            values.validity(),
                            kernel.apply(in.low()),
                            kernel.apply(in.high()));
                } catch (ArithmeticException | SqlError outOfRange) {
                    boundsMap = false;
                }
            }
            return null;
        }
    }

    private static final class Binary extends KernelRunner {
        private final Kernel.LongBinary kernel;
        private final Kernel.@Nullable Bulk bulk;
        private final FlatLongs firstLongs = new FlatLongs();
        private final FlatLongs secondLongs = new FlatLongs();
        private final Scratch spare = new Scratch();

        Binary(Kernel.LongBinary kernel, Kernel.@Nullable Bulk bulk, ScalarFunction function) {
            super(function);
            this.bulk = bulk;
            this.kernel = kernel;
        }

        @Override
        Vector apply(Vector[] arguments, int size, long @Nullable [] present) {
            LongVector left = firstLongs.of(arguments[0]);
            LongVector right = secondLongs.of(arguments[1]);
            LongVector all = bulk == null
                    ? BoundedArithmetic.apply(function, left, right, present, result)
                    : bulk.applyToAll(left, right, present, result, spare);
            if (all != null) {
                return all;
            }
            long[] out = result.longs(size);
            return longs(
                    out,
                    size,
                    present,
                    loopsFor(kernel).binary(kernel, left.values(), right.values(), present, size, out));
        }
    }

    private static final class Measure extends KernelRunner {
        private final Kernel.BytesToLong kernel;

        Measure(Kernel.BytesToLong kernel, ScalarFunction function) {
            super(function);
            this.kernel = kernel;
        }

        @Override
        Vector apply(Vector[] arguments, int size, long @Nullable [] present) {
            Vector text = arguments[0];
            long[] out = result.longs(size);
            long bits = isFlatText(text) && kernel.applyToAll(text.entries(), out, result)
                    ? -1
                    : loopsFor(kernel)
                            .bytesToLong(kernel, text.entries(), text.entryNumbers(result), present, size, out);
            return longs(out, size, present, bits);
        }
    }

    private static final class Writer extends KernelRunner {
        private final Kernel.Writing kernel;
        private final RowArguments row;
        private final ByteSink out = new ByteSink();

        Writer(Kernel.Writing kernel, ScalarFunction function, RowArguments row) {
            super(function);
            this.kernel = kernel;
            this.row = row;
        }

        @Override
        Vector apply(Vector[] arguments, int size, long @Nullable [] present) {
            BytesVector all = isFlatText(arguments[0]) ? kernel.applyToAll(arguments[0].entries(), result) : null;
            if (all != null) {
                return all;
            }
            long[] validity = result.bits(size);
            for (int word = 0; word < Bits.words(size); word++) {
                validity[word] = present == null || !function.strict() ? -1 : present[word];
            }
            int[] offsets = result.ints(size + 1);
            offsets[0] = 0;
            out.clear();
            boolean anyNull = loopsFor(kernel).writing(kernel, row.over(arguments), validity, size, out, offsets);
            return new BytesVector(out.array(), offsets, size, anyNull ? validity : null);
        }
    }

    private static final class Boxed extends KernelRunner {
        private final Kernel.Body kernel;
        private final RowArguments row;
        private final VectorBuilder built;

        Boxed(Kernel.Body kernel, ScalarFunction function, RowArguments row) {
            super(function);
            this.kernel = kernel;
            this.row = row;
            this.built = VectorBuilder.of(function.resultType().kind(), 0);
        }

        @Override
        Vector apply(Vector[] arguments, int size, long @Nullable [] present) {
            built.clear();
            loopsFor(kernel)
                    .body(
                            kernel,
                            row.over(arguments),
                            function.strict() ? present : null,
                            size,
                            function.resultType(),
                            built);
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
            Kernel ready = kernel.prepare().prepare(Arguments.of(context.environment(), values));
            return ready == null ? null : of(ready, function, List.of(types.get(kernel.varying())), context);
        }
    }
}
