package io.colonnade.tests.benchmark;

import java.nio.file.Path;
import java.util.regex.Pattern;

/** A database that unit tests run on. */
enum Engine {
    COLONNADE("jdbc:colonnade:mem:%s;keep=false", "colonnade-(jdbc|planner|storage)|classes|jsqlparser|fastcsv"),
    H2("jdbc:h2:mem:%s;OPTIMIZE_REUSE_RESULTS=FALSE", "h2-"),
    HSQLDB("jdbc:hsqldb:mem:%s;shutdown=true", "hsqldb-2");

    private final String url;
    private final String libraries;

    Engine(String url, String libraries) {
        this.url = url;
        this.libraries = libraries;
    }

    /** A database that goes with its last connection. */
    String url(String name) {
        return url.replace("%s", name);
    }

    /** Whether the engine needs this entry of the class path. */
    boolean needs(String entry) {
        return Pattern.compile(libraries)
                .matcher(Path.of(entry).getFileName().toString())
                .find();
    }
}
