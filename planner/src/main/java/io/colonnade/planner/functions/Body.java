package io.colonnade.planner.functions;

import org.jspecify.annotations.Nullable;

/** A boxed kernel that reads its arguments by type. */
public interface Body extends Kernel.Boxed {
    @Nullable
    Object call(Arguments arguments);

    @Override
    default @Nullable Object apply(Environment environment, @Nullable Object[] arguments) {
        return call(new Arguments(environment, arguments));
    }
}
