package io.colonnade.planner.evaluate;

import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * One WHEN of a CASE whose results are cheap longs that cannot fail. Both are worked out for every row and a mask picks
 * between them, with no branch and no list of rows.
 */
final class Blend extends Evaluator {
    private final Evaluator test;
    private final Evaluator whenTrue;
    private final Evaluator otherwise;
    private final Evaluator general;
    private final FlatLongs trueLongs = new FlatLongs();
    private final FlatLongs otherLongs = new FlatLongs();
    private final Scratch flagScratch = new Scratch();
    private final Scratch result = new Scratch();

    Blend(Evaluator test, Evaluator whenTrue, Evaluator otherwise) {
        this.test = test;
        this.whenTrue = whenTrue;
        this.otherwise = otherwise;
        this.general = new Choice(true, new Evaluator[] {test, whenTrue, otherwise}, Kind.LONG, false);
    }

    @Override
    Vector compute(Batch batch) {
        Vector first = whenTrue.evaluate(batch);
        Vector second = otherwise.evaluate(batch);
        if (first.kind() != Kind.LONG || second.kind() != Kind.LONG) {
            // Some number is too wide for a long.
            return general.evaluate(batch);
        }
        int size = batch.size();
        long[] flags = test.flagsWhereTrue(batch, flagScratch);
        long[] validity = first.validity() == null && second.validity() == null
                ? null
                : blendValidity(flags, first.validity(), second.validity(), size);
        LongVector one = trueLongs.of(isNullConstant(first) ? second : first);
        if (isNullConstant(first) || isNullConstant(second)) {
            return new LongVector(one.values(), size, validity, one.low(), one.high());
        }
        LongVector other = otherLongs.of(second);
        return new LongVector(
                blend(flags, one.values(), other.values(), size, result.longs(size)),
                size,
                validity,
                Math.min(one.low(), other.low()),
                Math.max(one.high(), other.high()));
    }

    private static boolean isNullConstant(Vector vector) {
        return vector instanceof ConstantVector constant && constant.value() == null;
    }

    private static long[] blend(long[] flags, long[] whenSet, long[] whenClear, int size, long[] out) {
        for (int row = 0; row < size; row++) {
            out[row] = whenClear[row] ^ ((whenSet[row] ^ whenClear[row]) & -flags[row]);
        }
        return out;
    }

    private long[] blendValidity(long[] flags, long @Nullable [] whenSet, long @Nullable [] whenClear, int size) {
        long[] out = result.bits(size);
        for (int word = 0; word < Bits.words(size); word++) {
            long set = asBits(flags, word * Long.SIZE, Math.min(size, (word + 1) * Long.SIZE));
            out[word] = ((whenSet == null ? -1 : whenSet[word]) & set)
                    | ((whenClear == null ? -1 : whenClear[word]) & ~set);
        }
        return out;
    }

    private static long asBits(long[] flags, int from, int to) {
        long bits = 0;
        for (int row = from; row < to; row++) {
            bits |= flags[row] << row;
        }
        return bits;
    }
}
