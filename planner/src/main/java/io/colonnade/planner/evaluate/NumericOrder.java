package io.colonnade.planner.evaluate;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.types.NumericType;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Compares numerics whose scale varies, in longs wherever they allow it. */
final class NumericOrder {
    private final NumericType leftType;
    private final NumericType rightType;
    // A wide value that comes again and again, such as an average, is cut down to the other side's scale just once.
    private @Nullable BigDecimal wide;
    private int wideScale;
    private long wideFloor;
    private int whenAtFloor;

    NumericOrder(NumericType leftType, NumericType rightType) {
        this.leftType = leftType;
        this.rightType = rightType;
    }

    /** Negative, zero or positive, for a row in which neither side is NULL. */
    int compare(Vector lefts, Vector rights, int row) {
        if (lefts.kind() == Kind.LONG) {
            long left = leftType.unscaled(lefts.getLong(row));
            int scale = leftType.scaleAt(lefts.getLong(row));
            if (rights.kind() == Kind.LONG) {
                long right = rightType.unscaled(rights.getLong(row));
                int shift = rightType.scaleAt(rights.getLong(row)) - scale;
                if (Math.abs(shift) <= NumericType.LONG_DIGITS) {
                    return shift >= 0 ? scaledOrder(left, shift, right) : -scaledOrder(right, -shift, left);
                }
            } else if (isCutDown(rights.get(row), scale)) {
                return left == wideFloor ? whenAtFloor : Long.compare(left, wideFloor);
            }
        }
        return leftType.compare(
                requireNonNull(leftType.valueAt(lefts, row)), requireNonNull(rightType.valueAt(rights, row)));
    }

    /** The order of {@code value * 10^digits} and {@code other}. */
    private static int scaledOrder(long value, int digits, long other) {
        long factor = NumericType.powerOfTen(digits);
        long scaled = value * factor;
        return Math.multiplyHigh(value, factor) == scaled >> 63 ? Long.compare(scaled, other) : Long.signum(value);
    }

    @SuppressWarnings("ReferenceEquality") // Only the very same object is worth remembering.
    private boolean isCutDown(@Nullable Object value, int scale) {
        if (!(value instanceof BigDecimal number)) {
            return false;
        } else if (number != wide) {
            wide = number;
            wideScale = -1;
            return false;
        } else if (wideScale < 0 && number.precision() - number.scale() + scale <= NumericType.LONG_DIGITS) {
            BigDecimal floor = number.setScale(scale, RoundingMode.FLOOR);
            wideScale = scale;
            wideFloor = floor.unscaledValue().longValueExact();
            whenAtFloor = floor.compareTo(number);
        }
        return wideScale == scale;
    }
}
