package io.colonnade.planner.files;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A file that is written under a hidden name, and takes its own only when it is whole and on disk. */
public final class NewFile implements AutoCloseable {
    private static final int BUFFER = 1 << 16;

    private final String name;
    private final Path target;
    private final Path unfinished;
    private final boolean overwrite;
    private final FileOutputStream file;
    private final OutputStream out;

    NewFile(String name, Path target, boolean overwrite) throws IOException {
        this.name = name;
        this.target = target;
        this.overwrite = overwrite;
        boolean exists = Files.exists(target);
        if (exists && !overwrite) {
            throw taken(null);
        }
        unfinished = Files.createFile(target.resolveSibling(".colonnade-" + UUID.randomUUID() + ".part"));
        file = new FileOutputStream(unfinished.toFile());
        out = new BufferedOutputStream(file, BUFFER);
        PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (exists && old != null) {
            Files.setPosixFilePermissions(unfinished, old.readAttributes().permissions());
        }
    }

    public OutputStream out() {
        return out;
    }

    public void publish() throws IOException {
        out.flush();
        file.getFD().sync();
        file.close();
        if (overwrite) {
            Files.move(unfinished, target, StandardCopyOption.ATOMIC_MOVE);
            return;
        }
        try {
            Files.move(unfinished, target);
        } catch (FileAlreadyExistsException e) {
            throw taken(e);
        }
    }

    /** Removes what was not published. */
    @Override
    public void close() throws IOException {
        file.close();
        Files.deleteIfExists(unfinished);
    }

    private SqlError taken(@Nullable Throwable cause) {
        return new SqlError(SqlState.DUPLICATE_FILE, "the file \"" + name + "\" already exists", cause)
                .withHint("Add the option (OVERWRITE) to replace it.");
    }
}
