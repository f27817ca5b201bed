package io.colonnade.tests.fuzz;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** A reader of users' input. Whatever it is given, nothing but a refusal with a fitting SQLState may come out. */
public interface Target {
    /** Valid inputs for the fuzzer to start from. */
    List<byte[]> seeds() throws Exception;

    /** Reads one input, and may use {@code folder} for files. An {@link SQLException} is a refusal; else is a finding. */
    void read(byte[] input, Path folder) throws Exception;

    /** The target that {@code bin/check fuzz} knows by this name: {@code urls} is the class {@code UrlsTarget}. */
    static Target named(String name) throws ReflectiveOperationException {
        String className = Target.class.getPackageName() + "."
                + name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1) + "Target";
        return Class.forName(className)
                .asSubclass(Target.class)
                .getDeclaredConstructor()
                .newInstance();
    }

    /** Throws only for a finding. The driver wraps its own faults, so those are unwrapped here. */
    default void verify(byte[] input, Path folder) throws Exception {
        try {
            read(input, folder);
        } catch (SQLException e) {
            if (e.getSQLState() == null || e.getSQLState().equals("XX000") || e.getCause() instanceof Error) {
                throw e.getCause() instanceof RuntimeException fault ? fault : e;
            }
        }
    }
}
