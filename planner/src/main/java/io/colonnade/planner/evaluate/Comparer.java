package io.colonnade.planner.evaluate;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** A comparison. It is UNKNOWN where a side is NULL, except for IS [NOT] DISTINCT FROM. */
final class Comparer extends Evaluator {
    private static final long SAFE_TO_SUBTRACT = 1L << 62;

    private final Comparison operator;
    private final Evaluator left;
    private final Evaluator right;
    private final SqlType leftType;
    private final SqlType rightType;
    private final @Nullable NumericOrder numerics;
    private final FlatLongs leftLongs = new FlatLongs();
    private final FlatLongs rightLongs = new FlatLongs();
    private final Scratch leftScratch = new Scratch();
    private final Scratch rightScratch = new Scratch();
    private final Scratch result = new Scratch();

    Comparer(Comparison operator, Evaluator left, Evaluator right, SqlType leftType, SqlType rightType) {
        this.operator = operator;
        this.left = left;
        this.right = right;
        this.leftType = leftType;
        this.rightType = rightType;
        this.numerics =
                asNumeric(leftType) instanceof NumericType one && asNumeric(rightType) instanceof NumericType other
                        ? new NumericOrder(one, other)
                        : null;
    }

    /** An integer is compared with a whole numeric as it is, since both are held as their digits. */
    private static SqlType asNumeric(SqlType type) {
        return type.id().isInteger() ? Types.fixedNumeric(0) : type;
    }

    @Override
    LongVector compute(Batch batch) {
        int size = batch.size();
        Vector lefts = left.evaluate(batch);
        Vector rights = right.evaluate(batch);
        long[] present = Bits.both(lefts.validity(), rights.validity(), size, result);
        if (arePlainLongs(lefts, rights) && (present == null || !operator.isNullSafe())) {
            LongVector one = leftLongs.of(lefts);
            LongVector other = rightLongs.of(rights);
            if (isSafeToSubtract(one) && isSafeToSubtract(other)) {
                return new LongVector(flags(one.values(), other.values(), size), size, present, 0, 1);
            }
        }
        int[] rows = result.ints(size);
        int count = selectAmongPresent(lefts, rights, present, rows);
        if (present == null || !operator.isNullSafe()) {
            return truthAt(rows, count, size, present, result);
        }
        for (int row = 0; row < size; row++) {
            if (!Bits.get(present, row) && operator.holds(lefts.isNull(row) == rights.isNull(row) ? 0 : 1)) {
                rows[count++] = row;
            }
        }
        return truthAt(rows, count, size, null, result);
    }

    /** By the signs of the differences, with no branch. */
    private long[] flags(long[] lefts, long[] rights, int size) {
        long whenEqual = operator.holds(0) ? 1 : 0;
        long lessDiffers = operator.holds(-1) == operator.holds(0) ? 0 : -1;
        long greaterDiffers = operator.holds(1) == operator.holds(0) ? 0 : -1;
        long[] out = result.longs(size);
        for (int row = 0; row < size; row++) {
            long difference = lefts[row] - rights[row];
            out[row] = (((difference & lessDiffers) | (-difference & greaterDiffers)) >>> 63) ^ whenEqual;
        }
        return out;
    }

    @Override
    long[] flagsWhereTrue(Batch batch, Scratch scratch) {
        LongVector truth = compute(batch);
        long[] flags = truth.values();
        long[] present = truth.validity();
        for (int row = 0; present != null && row < truth.size(); row++) {
            flags[row] &= Bits.bit(present, row);
        }
        return flags;
    }

    @Override
    int findTrue(Batch batch, int[] rows) {
        if (operator.isNullSafe()) {
            return super.findTrue(batch, rows);
        }
        Vector lefts = left.evaluate(batch);
        Vector rights = right.evaluate(batch);
        return selectAmongPresent(
                lefts, rights, Bits.both(lefts.validity(), rights.validity(), batch.size(), result), rows);
    }

    private int selectAmongPresent(Vector lefts, Vector rights, long @Nullable [] present, int[] rows) {
        if (arePlainLongs(lefts, rights)) {
            return Bits.retain(present, rows, selectLongs(lefts.asLongs(leftScratch), rights, rows));
        } else if (leftType.isPlain() && rightType.isPlain() && lefts.kind() == Kind.BYTES) {
            return Bits.retain(present, rows, selectBytes(lefts, rights, rows));
        }
        int count = 0;
        if (numerics != null) {
            for (int row = 0; row < lefts.size(); row++) {
                rows[count] = row;
                count += Bits.isValid(present, row) && operator.holds(numerics.compare(lefts, rights, row)) ? 1 : 0;
            }
            return count;
        }
        Object constant = rights instanceof ConstantVector ? rightType.valueAt(rights, 0) : null;
        for (int row = 0; row < lefts.size(); row++) {
            if (Bits.isValid(present, row)) {
                Object other = constant != null ? constant : requireNonNull(rightType.valueAt(rights, row));
                if (operator.holds(leftType.compare(requireNonNull(leftType.valueAt(lefts, row)), other))) {
                    rows[count++] = row;
                }
            }
        }
        return count;
    }

    private boolean arePlainLongs(Vector lefts, Vector rights) {
        return leftType.isPlain() && rightType.isPlain() && lefts.kind() == Kind.LONG && rights.kind() == Kind.LONG;
    }

    private int selectLongs(LongVector lefts, Vector rights, int[] rows) {
        int size = lefts.size();
        long[] values = lefts.values();
        if (rights instanceof ConstantVector constant && constant.value() instanceof Long value) {
            return operator.range(value, value).selectWithin(lefts, rows);
        }
        LongVector flat = rights.asLongs(rightScratch);
        long[] others = flat.values();
        long[] order = result.longs(size);
        if (isSafeToSubtract(lefts) && isSafeToSubtract(flat)) {
            for (int row = 0; row < size; row++) {
                order[row] = values[row] - others[row];
            }
        } else {
            for (int row = 0; row < size; row++) {
                order[row] = Long.compare(values[row], others[row]);
            }
        }
        return operator.range(0, 0).select(order, size, rows);
    }

    private static boolean isSafeToSubtract(LongVector vector) {
        return vector.low() > -SAFE_TO_SUBTRACT && vector.high() < SAFE_TO_SUBTRACT;
    }

    private int selectBytes(Vector lefts, Vector rights, int[] rows) {
        int size = lefts.size();
        BytesVector leftEntries = lefts.entries();
        BytesVector rightEntries = rights.entries();
        int[] leftNumbers = lefts.entryNumbers(leftScratch);
        int[] rightNumbers = rights.entryNumbers(rightScratch);
        boolean equalityOnly = operator.holds(-1) == operator.holds(1);
        long[] order = result.longs(size);
        for (int row = 0; row < size; row++) {
            order[row] = equalityOnly && leftEntries.length(leftNumbers[row]) != rightEntries.length(rightNumbers[row])
                    ? 1
                    : leftEntries.compare(leftNumbers[row], rightEntries, rightNumbers[row]);
        }
        return operator.range(0, 0).select(order, size, rows);
    }
}
