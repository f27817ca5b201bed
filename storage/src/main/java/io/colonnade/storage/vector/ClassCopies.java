package io.colonnade.storage.vector;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;

/**
 * Makes private copies of a class of loops. The JIT compiler treats each as new code, and so fits it to the one
 * function or bit width that it serves.
 */
public final class ClassCopies {
    private ClassCopies() {}

    /** An instance of a copy of {@code template}, which must be in the package of {@code lookup} and have no inner class. */
    public static <T> T of(MethodHandles.Lookup lookup, Class<? extends T> template, Class<T> type, int number) {
        try (InputStream bytes = template.getResourceAsStream(template.getSimpleName() + ".class")) {
            Class<?> copy = lookup.defineHiddenClassWithClassData(
                            requireNonNull(bytes).readAllBytes(), number, true)
                    .lookupClass();
            Constructor<?> constructor = copy.getDeclaredConstructor();
            constructor.setAccessible(true);
            return type.cast(constructor.newInstance());
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("cannot copy " + template, e);
        }
    }

    /** The number that the caller's class was copied with; zero in the template itself. */
    public static int numberOf(MethodHandles.Lookup caller) {
        try {
            return caller.lookupClass().isHidden() ? MethodHandles.classData(caller, "_", int.class) : 0;
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
