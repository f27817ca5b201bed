package io.colonnade.planner.evaluate;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.functions.number.Estimates;
import io.colonnade.planner.types.NumericType;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Vector;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Compares numerics whose scale varies, in longs or by their estimates wherever those allow it. */
final class NumericOrder {
    private final NumericType leftType;
    private final NumericType rightType;

    // A wide value often comes again and again, as an average does.
    private @Nullable BigDecimal lastWide;
    private double lastEstimate;

    NumericOrder(NumericType leftType, NumericType rightType) {
        this.leftType = leftType;
        this.rightType = rightType;
    }

    /** Negative, zero or positive, for a row in which neither side is NULL. */
    int compare(Vector lefts, Vector rights, int row) {
        if (lefts.kind() == Kind.LONG && rights.kind() == Kind.LONG) {
            long left = leftType.unscaled(lefts.getLong(row));
            long right = rightType.unscaled(rights.getLong(row));
            int shift = rightType.scaleAt(rights.getLong(row)) - leftType.scaleAt(lefts.getLong(row));
            if (Math.abs(shift) <= NumericType.LONG_DIGITS) {
                return shift >= 0 ? scaledOrder(left, shift, right) : -scaledOrder(right, -shift, left);
            }
        }
        long order = Estimates.order(estimate(leftType, lefts, row), estimate(rightType, rights, row), Estimates.ERROR);
        return order != Estimates.UNDECIDED
                ? (int) order
                : leftType.compare(
                        requireNonNull(leftType.valueAt(lefts, row)), requireNonNull(rightType.valueAt(rights, row)));
    }

    /** The order of {@code value * 10^digits} and {@code other}. */
    private static int scaledOrder(long value, int digits, long other) {
        long factor = NumericType.powerOfTen(digits);
        long scaled = value * factor;
        return Math.multiplyHigh(value, factor) == scaled >> 63 ? Long.compare(scaled, other) : Long.signum(value);
    }

    @SuppressWarnings("ReferenceEquality") // Only the very same object is worth remembering.
    private double estimate(NumericType type, Vector values, int row) {
        if (values.kind() != Kind.LONG && values.get(row) instanceof BigDecimal wide) {
            if (wide != lastWide) {
                lastWide = wide;
                lastEstimate = Estimates.of(wide);
            }
            return lastEstimate;
        }
        long physical = values.getLong(row);
        return Estimates.of(type.unscaled(physical), type.scaleAt(physical));
    }
}
