package io.colonnade.tests.suites;

import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.JarURLConnection;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.jar.JarEntry;

/** The suites' files, which come in jars from Maven Central. */
final class Resources {
    private Resources() {}

    static BufferedReader open(String name) {
        InputStream bytes = requireNonNull(Resources.class.getResourceAsStream("/" + name), name);
        return new BufferedReader(new InputStreamReader(bytes, StandardCharsets.UTF_8));
    }

    /** The matching names in the jar that has {@code landmark}. */
    static List<String> list(String landmark, String pattern) throws IOException {
        JarURLConnection jar =
                (JarURLConnection) Resources.class.getResource("/" + landmark).openConnection();
        return jar.getJarFile().stream()
                .map(JarEntry::getName)
                .filter(name -> name.matches(pattern))
                .sorted()
                .toList();
    }
}
