package io.colonnade.planner.functions.text;

import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.Body;
import io.colonnade.planner.functions.CallSite;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.Kernel.BytesToBytes;
import io.colonnade.planner.functions.Overload;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.types.Types;

/** {@code ||} of two strings. A constant side is turned into bytes only once. */
public final class Concatenation implements Overload.Specializer {
    /** Makes the specializer, which is a class so that declaring the operator links no lambda. */
    public Concatenation() {}

    @Override
    public ScalarFunction specialize(CallSite call) {
        Body general = a -> a.text(0).concat(a.text(1));
        return call.taking(0, Types.TEXT).taking(1, Types.TEXT).runs(withConstant(1, withConstant(0, general)));
    }

    private static Kernel withConstant(int side, Kernel otherwise) {
        Kernel.Preparer prepare = (environment, constants) -> {
            byte[] fixed = Utf8.bytes(new Arguments(environment, constants).text(side));
            return (BytesToBytes) (data, from, to, out) -> {
                byte[] joined = new byte[fixed.length + to - from];
                System.arraycopy(fixed, 0, joined, side == 0 ? 0 : to - from, fixed.length);
                System.arraycopy(data, from, joined, side == 0 ? fixed.length : 0, to - from);
                out.appendBytes(joined, 0, joined.length);
            };
        };
        return new Kernel.Preparing(1 - side, prepare, otherwise);
    }
}
