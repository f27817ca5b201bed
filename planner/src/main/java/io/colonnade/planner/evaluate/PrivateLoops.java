package io.colonnade.planner.evaluate;

import io.colonnade.planner.functions.Kernel;
import io.colonnade.storage.vector.ClassCopies;
import java.lang.invoke.MethodHandles;

/**
 * Gives each class of kernel its own copy of {@link LoopTemplate}. The JIT compiler inlines a kernel only into a loop
 * that has seen no other, which makes the loop several times faster.
 */
final class PrivateLoops extends ClassValue<KernelLoops> {
    static final KernelLoops SHARED = new LoopTemplate();
    private static final PrivateLoops COPIES = new PrivateLoops();

    private PrivateLoops() {}

    static KernelLoops of(Kernel kernel) {
        return COPIES.get(kernel.getClass());
    }

    @Override
    protected KernelLoops computeValue(Class<?> kernelClass) {
        return ClassCopies.of(MethodHandles.lookup(), LoopTemplate.class, KernelLoops.class, 0);
    }
}
