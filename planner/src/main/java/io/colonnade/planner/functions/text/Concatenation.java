package io.colonnade.planner.functions.text;

import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.CallSite;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.Overload;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.vector.ByteSink;

/** {@code ||} of strings. */
public final class Concatenation implements Overload.Specializer, Kernel.Writing {
    /** Makes the specializer, which is a class so that declaring the operator links no lambda. */
    public Concatenation() {}

    @Override
    public ScalarFunction specialize(CallSite call) {
        return call.taking(0, Types.TEXT).taking(1, Types.TEXT).runs(this);
    }

    /** It takes any number of arguments, so that a chain of operators can copy each part just once. */
    @Override
    public ByteSink write(Arguments parts, ByteSink out) {
        for (int i = 0; i < parts.count(); i++) {
            parts.slice(i).writeTo(out);
        }
        return out;
    }
}
