package io.colonnade.planner.files;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** File name patterns: a shell's wildcards within one name, and two stars for any depth of folders. */
final class Glob {
    private Glob() {}

    static boolean isPattern(String name) {
        return firstWildcard(name) < name.length();
    }

    /** The start of a pattern that names one folder, with its separator. */
    static String fixedFolder(String pattern) {
        int wildcard = firstWildcard(pattern);
        return pattern.substring(
                0,
                Math.max(pattern.lastIndexOf('/', wildcard), pattern.lastIndexOf(java.io.File.separatorChar, wildcard))
                        + 1);
    }

    /** The regular files that match, sorted. Links to folders are not followed, so the search stays below its start. */
    static Set<Path> matches(Path start, String pattern) throws IOException {
        Set<Path> found = new TreeSet<>();
        if (Files.isDirectory(start)) {
            collect(
                    start,
                    List.of(pattern.replace(java.io.File.separatorChar, '/').split("/+", -1)),
                    found);
        }
        return found;
    }

    private static void collect(Path folder, List<String> parts, Set<Path> into) throws IOException {
        String part = parts.get(0);
        List<String> rest = parts.subList(1, parts.size());
        boolean anyDepth = part.equals("**");
        if (anyDepth && !rest.isEmpty()) {
            collect(folder, rest, into);
        }
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, part)) {
            for (Path entry : entries) {
                if (entry.getFileName().toString().startsWith(".") && !part.startsWith(".")) {
                    continue;
                }
                if (rest.isEmpty() && Files.isRegularFile(entry)) {
                    into.add(entry);
                } else if ((anyDepth || !rest.isEmpty()) && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    collect(entry, anyDepth ? parts : rest, into);
                }
            }
        }
    }

    private static int firstWildcard(String name) {
        int at = 0;
        while (at < name.length() && "*?[{".indexOf(name.charAt(at)) < 0) {
            at++;
        }
        return at;
    }
}
