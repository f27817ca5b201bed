package io.colonnade.planner.files;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.storage.file.LocalDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the files that SQL names, and keeps them inside the folder that the connection was given. */
public final class FileFolder {
    private final Path root;
    private final boolean confined;

    private FileFolder(Path root, boolean confined) {
        this.root = root;
        this.confined = confined;
    }

    /** {@code root} is a real path; relative names start there, and no name leads out of it. */
    public static FileFolder inside(Path root) {
        return new FileFolder(root, true);
    }

    /** Every file that the process may use; relative names start at {@code start}. */
    public static FileFolder anywhere(Path start) {
        return new FileFolder(start.toAbsolutePath(), false);
    }

    public static SqlError notAllowed(String action) {
        return new SqlError(SqlState.INSUFFICIENT_PRIVILEGE, "this connection may not " + action + " files")
                .withHint("Add the option ;files=FOLDER to the URL.");
    }

    /** The file of this name, or else those that it matches as a pattern, in the order of their names. */
    public List<DataFile> find(String name) {
        try {
            Path path = root.resolve(name);
            // Reads as no pattern only what lies inside, so that the answer tells nothing about files outside.
            Path real = allowed(path, name);
            if (Glob.isPattern(name) && !Files.exists(real)) {
                return matching(name);
            }
            return List.of(existing(real, name));
        } catch (InvalidPathException e) {
            // Windows has no file name with a wildcard.
            if (Glob.isPattern(name)) {
                return matching(name);
            }
            throw unusable(name, e);
        } catch (IOException e) {
            throw unusable(name, e);
        }
    }

    /** The names of the files directly in the folder, without hidden ones and links that lead out. */
    public List<String> list() {
        List<String> names = new ArrayList<>();
        try {
            for (Path path : Glob.matches(root, "*")) {
                if (path.toRealPath().startsWith(root)) {
                    names.add(path.getFileName().toString());
                }
            }
        } catch (IOException e) {
            throw unusable(root.toString(), e);
        }
        return names;
    }

    /** A file to write. A link stands for the file that it leads to. */
    public NewFile create(String name, boolean overwrite) {
        try {
            Path target = allowed(root.resolve(name), name);
            if (Files.exists(target, LinkOption.NOFOLLOW_LINKS) && !Files.isRegularFile(target)) {
                throw notRegular(name);
            } else if (!Files.isDirectory(requireNonNull(target.getParent()))) {
                throw new SqlError(
                        SqlState.UNDEFINED_FILE,
                        "could not open file \"" + name + "\" for writing: its folder does not exist");
            }
            return new NewFile(name, target, overwrite);
        } catch (IOException | InvalidPathException e) {
            throw unusable(name, e);
        }
    }

    private List<DataFile> matching(String pattern) {
        String folder = Glob.fixedFolder(pattern);
        List<DataFile> files = new ArrayList<>();
        try {
            Path start = allowed(root.resolve(folder), pattern);
            for (Path path : Glob.matches(start, pattern.substring(folder.length()))) {
                String name = folder + start.relativize(path);
                files.add(existing(allowed(path, name), name));
            }
        } catch (IOException | IllegalArgumentException e) {
            throw unusable(pattern, e);
        }
        if (files.isEmpty()) {
            throw new SqlError(SqlState.UNDEFINED_FILE, "no file matches \"" + pattern + "\"");
        }
        return files;
    }

    /** The path with links resolved as far as it exists. That part is checked, so no error tells what there is outside. */
    private Path allowed(Path named, String name) throws IOException {
        Path existing = named;
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        Path real = existing.toRealPath();
        if (confined && !real.startsWith(root)) {
            throw new SqlError(
                            SqlState.INSUFFICIENT_PRIVILEGE, "the file \"" + name + "\" lies outside the files folder")
                    .withHint("The option ;files=FOLDER in the URL must name a folder that holds it.");
        }
        if (LocalDisk.INSTANCE.isOpen(real)) {
            throw new SqlError(SqlState.OBJECT_IN_USE, "\"" + name + "\" is the file of an open database");
        }
        return existing.equals(named)
                ? real
                : real.resolve(named.subpath(existing.getNameCount(), named.getNameCount()));
    }

    private static DataFile existing(Path real, String name) throws IOException {
        if (!Files.exists(real)) {
            throw new SqlError(
                    SqlState.UNDEFINED_FILE,
                    "could not open file \"" + name + "\" for reading: No such file or directory");
        } else if (!Files.isRegularFile(real)) {
            throw notRegular(name).withHint("A pattern such as 'folder/*.parquet' reads the files in a folder.");
        }
        return new DataFile(name, real);
    }

    private static SqlError notRegular(String name) {
        return new SqlError(SqlState.WRONG_OBJECT_TYPE, "\"" + name + "\" is not a regular file");
    }

    private static SqlError unusable(String name, Exception cause) {
        return new SqlError(SqlState.IO_ERROR, "could not open file \"" + name + "\": " + cause.getMessage(), cause);
    }
}
