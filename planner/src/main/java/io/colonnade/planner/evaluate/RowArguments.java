package io.colonnade.planner.evaluate;

import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.functions.Slice;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TextType;
import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of a call's vectors. A Java value is made only if a kernel asks for it, and a constant's once a batch. */
final class RowArguments extends Arguments {
    private static final int ROWS_BETWEEN_CHECKS = 16;

    private final StatementContext context;
    private final Operand[] operands;
    private int row;

    private static final class Operand {
        private static final Vector NONE = new ConstantVector(Kind.LONG, null, 0);

        final SqlType type;
        final FlatLongs flat = new FlatLongs();
        final Scratch scratch = new Scratch();
        Vector vector = NONE;
        long[] longs = {};
        byte[] data = {};
        int[] offsets = {};
        int[] entries = {};

        @Nullable
        Object decoded;

        int decodedRow;

        Operand(SqlType type) {
            this.type = type;
        }

        void read(Vector values) {
            vector = values;
            decodedRow = -1;
            if (values.kind() == Kind.LONG) {
                longs = flat.of(values).values();
            } else if (values.kind() == Kind.BYTES) {
                data = values.entries().data();
                offsets = values.entries().offsets();
                entries = values.entryNumbers(scratch);
            }
        }
    }

    RowArguments(List<SqlType> types, StatementContext context) {

        this.context = context;
        this.operands = new Operand[types.size()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = new Operand(types.get(i));
        }
    }

    RowArguments over(Vector[] vectors) {
        for (int i = 0; i < operands.length; i++) {
            operands[i].read(vectors[i]);
        }
        return this;
    }

    RowArguments at(int next) {
        row = next;
        if (next % ROWS_BETWEEN_CHECKS == ROWS_BETWEEN_CHECKS - 1) {
            context.cancellation().check();
        }
        return this;
    }

    @Override
    public Environment environment() {
        return context.environment();
    }

    @Override
    public int count() {
        return operands.length;
    }

    @Override
    public @Nullable Object nullable(int index) {
        Operand operand = operands[index];
        int source = operand.vector instanceof ConstantVector ? 0 : row;
        if (operand.decodedRow != source) {
            operand.decoded = operand.type.valueAt(operand.vector, source);
            operand.decodedRow = source;
        }
        return operand.decoded;
    }

    @Override
    public boolean isNull(int index) {
        return operands[index].vector.isNull(row);
    }

    @Override
    public long whole(int index) {
        return operands[index].longs[row];
    }

    @Override
    public double real(int index) {
        return FloatType.toDouble(whole(index));
    }

    @Override
    public Slice slice(int index) {
        Operand operand = operands[index];
        int entry = operand.entries[row];
        return new Slice(operand.data, operand.offsets[entry], operand.offsets[entry + 1]);
    }

    @Override
    public ByteSink write(int index, SqlType type, ByteSink out) {
        if (type instanceof TextType text && !text.isTrimmed()) {
            return slice(index).writeTo(out);
        }
        return operands[index].vector.kind() == Kind.LONG
                ? type.write(whole(index), environment(), out)
                : super.write(index, type, out);
    }
}
