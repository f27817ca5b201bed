package io.colonnade.planner.functions.text;

import io.colonnade.planner.functions.CallSite;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.Overload;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.vector.BytesBuilder;
import io.colonnade.storage.vector.BytesVector;

/** {@code ||} of two strings. */
public final class Concatenation implements Overload.Specializer, Kernel.BytesBinary {
    /** Makes the specializer, which is a class so that declaring the operator links no lambda. */
    public Concatenation() {}

    @Override
    public ScalarFunction specialize(CallSite call) {
        return call.taking(0, Types.TEXT).taking(1, Types.TEXT).runs(this);
    }

    @Override
    public void apply(BytesVector lefts, int left, BytesVector rights, int right, BytesBuilder out) {
        out.extend(lefts.data(), lefts.offsets()[left], lefts.offsets()[left + 1]);
        out.appendEntry(rights, right);
    }
}
