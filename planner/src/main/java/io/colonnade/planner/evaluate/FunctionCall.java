package io.colonnade.planner.evaluate;

import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.plan.StatementContext;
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
import org.jspecify.annotations.Nullable;

/** Runs a function's kernel on each row, and gives NULL without calling a strict one where an argument is NULL. */
final class FunctionCall extends Evaluator {
    private static final int ROWS_BEFORE_PRIVATE_LOOPS = 4 * Batch.CAPACITY;

    private final ScalarFunction function;
    private final Evaluator[] operands;
    private final StatementContext context;
    private final Vector[] arguments;
    private final @Nullable Object[] javaArguments;
    private final FlatLongs firstLongs = new FlatLongs();
    private final FlatLongs secondLongs = new FlatLongs();
    private final Scratch result = new Scratch();
    private final VectorBuilder built;
    private long rowsSeen;
    private @Nullable Object @Nullable [] preparedFor;
    private @Nullable Kernel prepared;

    FunctionCall(ScalarFunction function, Evaluator[] operands, StatementContext context) {
        this.function = function;
        this.operands = operands;
        this.context = context;
        this.arguments = new Vector[operands.length];
        this.javaArguments = new Object[operands.length];
        this.built = VectorBuilder.of(function.resultType().kind(), 0);
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        long[] validity = null;
        for (int i = 0; i < operands.length; i++) {
            arguments[i] = operands[i].evaluate(batch);
            validity = Bits.both(validity, arguments[i].validity(), size, result);
        }
        // Single rows never earn a copy of the loops, however many of them come.
        rowsSeen += size - 1;
        return run(function.kernel(), 0, arguments.length, size, validity);
    }

    /** Runs a kernel that takes the arguments numbered {@code from} up to {@code to}. */
    private Vector run(Kernel kernel, int from, int to, int size, long @Nullable [] validity) {
        if (kernel instanceof Kernel.LongBinary binary) {
            return runBinary(binary, size, validity);
        } else if (kernel instanceof Kernel.LongUnary unary) {
            return runUnary(unary, firstLongs.of(arguments[from]), validity);
        } else if (kernel instanceof Kernel.Widening widening) {
            return runWidening(widening, from, to, size, validity);
        } else if (kernel instanceof Kernel.Preparing preparing) {
            Kernel ready = prepare(preparing);
            return ready == null
                    ? run(preparing.general(), from, to, size, validity)
                    : run(ready, preparing.varying(), preparing.varying() + 1, size, validity);
        } else if (kernel instanceof Kernel.Boxed boxed) {
            return runBoxed(boxed, from, to, size, function.strict() ? validity : null);
        }
        BytesVector entries = arguments[from].entries();
        int[] numbers = arguments[from].entryNumbers(result);
        if (kernel instanceof Kernel.BytesToLong measure) {
            long[] out = result.longs(size);
            loopsFor(kernel).bytesToLong(measure, entries, numbers, validity, size, out);
            return longs(out, size, validity);
        }
        built.clear();
        loopsFor(kernel)
                .bytesToBytes((Kernel.BytesToBytes) kernel, entries, numbers, validity, size, (BytesBuilder) built);
        return built.view();
    }

    private Vector runBinary(Kernel.LongBinary kernel, int size, long @Nullable [] validity) {
        LongVector left = firstLongs.of(arguments[0]);
        LongVector right = secondLongs.of(arguments[1]);
        LongVector unchecked = BoundedArithmetic.apply(function, left, right, validity, result);
        if (unchecked != null) {
            return unchecked;
        }
        long[] out = result.longs(size);
        loopsFor(kernel).binary(kernel, left.values(), right.values(), validity, size, out);
        return longs(out, size, validity);
    }

    private Vector runUnary(Kernel.LongUnary kernel, LongVector input, long @Nullable [] validity) {
        long[] out = result.longs(input.size());
        loopsFor(kernel).unary(kernel, input.values(), validity, input.size(), out);
        LongVector values = longs(out, input.size(), validity);
        // Rescaling a numeric would otherwise cost the arithmetic above it its proof that nothing overflows.
        return function.trait() == ScalarFunction.Trait.INCREASING ? values.measured() : values;
    }

    private Vector runWidening(Kernel.Widening kernel, int from, int to, int size, long @Nullable [] validity) {
        for (int i = from; i < to; i++) {
            if (arguments[i].kind() == Kind.OBJECT) {
                return run(kernel.wide(), from, to, size, validity);
            }
        }
        try {
            return run(kernel.fast(), from, to, size, validity);
        } catch (ArithmeticException overflow) {
            return run(kernel.wide(), from, to, size, validity);
        }
    }

    private Vector runBoxed(Kernel.Boxed kernel, int from, int to, int size, long @Nullable [] validity) {
        @Nullable Object[] values = to - from == javaArguments.length ? javaArguments : new Object[to - from];
        built.clear();
        boolean constantsRead = false;
        for (int row = 0; row < size; row++) {
            if (!Bits.isValid(validity, row)) {
                built.appendNull();
                continue;
            }
            for (int i = from; i < to; i++) {
                if (!constantsRead || !(arguments[i] instanceof ConstantVector)) {
                    values[i - from] = function.parameterTypes().get(i).valueAt(arguments[i], row);
                }
            }
            constantsRead = true;
            function.resultType().append(built, kernel.apply(context.environment(), values));
            if ((row & 15) == 15) {
                context.cancellation().check();
            }
        }
        return built.view();
    }

    private @Nullable Kernel prepare(Kernel.Preparing kernel) {
        @Nullable Object[] physical = new Object[arguments.length];
        for (int i = 0; i < arguments.length; i++) {
            if (i != kernel.varying()) {
                physical[i] = arguments[i] instanceof ConstantVector constant ? constant.value() : null;
                if (physical[i] == null) {
                    return null;
                }
            }
        }
        if (!Arrays.deepEquals(physical, preparedFor)) {
            @Nullable Object[] constants = new Object[arguments.length];
            for (int i = 0; i < arguments.length; i++) {
                constants[i] = i == kernel.varying()
                        ? null
                        : function.parameterTypes().get(i).valueAt(arguments[i], 0);
            }
            prepared = kernel.prepare().prepare(context.environment(), constants);
            preparedFor = physical;
        }
        return prepared;
    }

    private LongVector longs(long[] values, int size, long @Nullable [] validity) {
        return new LongVector(
                values,
                size,
                validity,
                function.resultType().minimum(),
                function.resultType().maximum());
    }

    private KernelLoops loopsFor(Kernel kernel) {
        return rowsSeen < ROWS_BEFORE_PRIVATE_LOOPS ? PrivateLoops.SHARED : PrivateLoops.of(kernel);
    }
}
