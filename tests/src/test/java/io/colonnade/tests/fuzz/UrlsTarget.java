package io.colonnade.tests.fuzz;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Connection URLs. Every path in one is made to lie inside the target's folder. */
final class UrlsTarget implements Target {
    private static final Pattern BEFORE_PATH =
            Pattern.compile("^file:|^dir:|;[^;=]*files[^;=]*=", Pattern.CASE_INSENSITIVE);
    private static final Pattern WAY_OUT = Pattern.compile("[/\\\\~]|\\.\\.");

    @Override
    public List<byte[]> seeds() {
        return Stream.of(
                        "mem:",
                        "mem:a;keep=false;readonly;threads=2;memory=64MB;stringtype=unspecified",
                        "mem:b;from=a;user=x;password=y; FILES = .",
                        "file:a.db;readonly=false;memory=1g",
                        "dir:.;threads=1")
                .map(url -> url.getBytes(StandardCharsets.UTF_8))
                .toList();
    }

    @Override
    public void read(byte[] input, Path folder) throws SQLException, IOException {
        String text = new String(input, StandardCharsets.UTF_8);
        if (WAY_OUT.matcher(text).find()) {
            return;
        }
        String url =
                "jdbc:colonnade:" + BEFORE_PATH.matcher(text).replaceAll("$0" + Matcher.quoteReplacement(folder + "/"));
        DriverManager.getDriver(url).getPropertyInfo(url, null);
        try (Connection connection = DriverManager.getConnection(text.startsWith("mem:") ? url + ";keep=false" : url);
                Statement statement = connection.createStatement()) {
            connection.getMetaData().getURL();
            statement.execute("select current_database(), current_user");
        } finally {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
        }
    }
}
