package io.colonnade.planner.session;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Keeps the files that SQL names inside the folder that the connection was given. */
final class FileFolder {
    private FileFolder() {}

    /** {@code folder} is a real path; a relative name starts there. */
    static Path readable(@Nullable Path folder, String name) {
        if (folder == null) {
            throw new SqlError(SqlState.INSUFFICIENT_PRIVILEGE, "this connection may not use files")
                    .withHint("Add the option files=FOLDER to the URL.");
        }
        try {
            // The part that exists is resolved first, so that no error tells what there is outside the folder.
            Path named = folder.resolve(name);
            Path existing = named;
            while (!Files.exists(existing) && existing.getParent() != null) {
                existing = existing.getParent();
            }
            Path real = existing.toRealPath();
            if (!real.startsWith(folder)) {
                throw new SqlError(
                        SqlState.INSUFFICIENT_PRIVILEGE, "the file \"" + name + "\" lies outside the files folder");
            } else if (!existing.equals(named)) {
                throw new SqlError(
                        SqlState.UNDEFINED_FILE,
                        "could not open file \"" + name + "\" for reading: No such file or directory");
            } else if (!Files.isRegularFile(real)) {
                throw new SqlError(SqlState.WRONG_OBJECT_TYPE, "\"" + name + "\" is not a regular file");
            }
            return real;
        } catch (IOException | java.nio.file.InvalidPathException e) {
            throw new SqlError(SqlState.IO_ERROR, "could not open file \"" + name + "\" for reading", e);
        }
    }
}
