package io.colonnade.planner.functions;

import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;

/** Casts from floating point on physical values. What a long cannot hold is left to {@link Conversions}. */
final class FloatCasts {
    private FloatCasts() {}

    static Kernel.LongUnary toExact(FloatType from, SqlType to) {
        long least = to.minimum();
        long most = to.maximum();
        if (to.id().isInteger()) {
            return physical -> NumericType.within(whole(FloatType.toDouble(physical)), least, most);
        }
        int digits = from.reliableDigits();
        int scale = to.scale();
        return physical -> NumericType.within(decimal(FloatType.toDouble(physical), digits, scale), least, most);
    }

    private static long whole(double value) {
        require(Math.abs(value) < 0x1p63);
        return (long) Math.rint(value);
    }
    /** Rounds to so many significant digits, and then to the scale; or tags the shortest form if that is negative. */
    private static long decimal(double value, int digits, int scale) {
        if (value == 0) {
            return 0;
        }
        double size = Math.abs(value);
        long lowest = NumericType.powerOfTen(digits - 1);
        require(size < 10.0 * lowest);
        // 1233 / 4096 is just under the logarithm of two, so this guess is right or one too small.
        int places = Math.max(0, digits - 1 - (((Math.getExponent(size) + 1) * 1233) >> 12));
        while (size * NumericType.powerOfTen(places) < lowest) {
            places++;
        }
        double unit = (double) NumericType.powerOfTen(places);
        double rounded = Math.rint(value * unit);
        // The product above was rounded once already; the fused one tells what that hid.
        double error = Math.fma(value, unit, -rounded);
        require(Math.abs(error) != 0.5);
        long unscaled = (long) (rounded + Math.rint(error));
        if (scale >= 0) {
            return NumericType.rescale(unscaled, places, scale);
        }
        return NumericType.trimmed(unscaled, places);
    }

    private static void require(boolean fits) {
        if (!fits) {
            throw new ArithmeticException();
        }
    }
}
