package io.colonnade.planner.evaluate;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.functions.Kernel;
import java.io.IOException;
import java.io.InputStream;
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
        try (InputStream template = LoopTemplate.class.getResourceAsStream("LoopTemplate.class")) {
            Class<?> copy = MethodHandles.lookup()
                    .defineHiddenClass(requireNonNull(template).readAllBytes(), true)
                    .lookupClass();
            return (KernelLoops) copy.getDeclaredConstructor().newInstance();
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("cannot copy " + LoopTemplate.class, e);
        }
    }
}
