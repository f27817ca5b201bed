package io.colonnade.planner.functions.number;

import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.types.FloatType;

/** A function of one floating-point number. Each that implements this is a class of its own, and so gets its own loop. */
interface OnDouble extends Kernel.LongUnary {
    double of(double value);

    @Override
    default long apply(long value) {
        return FloatType.toPhysical(of(FloatType.toDouble(value)));
    }
}
