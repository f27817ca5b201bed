package io.colonnade.storage.file;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;

/** The errors about one database file. Each names it. */
final class FileErrors {
    private final String file;

    FileErrors(Path path) {
        file = "database file \"" + path + "\"";
    }

    SqlError absent(boolean folder) {
        return new SqlError(SqlState.INVALID_CATALOG_NAME, (folder ? "the folder of " : "") + file + " does not exist");
    }

    SqlError inUse() {
        return new SqlError(SqlState.OBJECT_IN_USE, file + " is in use by another process")
                .withHint("One process may write to a file, or several may open it with the option readonly.");
    }

    SqlError foreign() {
        return new SqlError(SqlState.CONNECTION_REJECTED, file + " was not written by Colonnade")
                .withHint("To query CSV, Parquet or Arrow files, connect to jdbc:colonnade:dir:FOLDER.");
    }

    SqlError otherFormat(long format) {
        return new SqlError(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        file + " has format " + format + ", and this version of Colonnade reads format "
                                + Header.FORMAT)
                .withHint("Open it with a newer version.");
    }

    SqlError damaged(RuntimeException cause) {
        String what = cause instanceof ByteReader.Malformed ? cause.getMessage() : "its contents contradict each other";
        return new SqlError(SqlState.DATA_CORRUPTED, file + " is damaged: " + what, cause)
                .withHint("Restore it from a copy.");
    }

    SqlError damagedHeaderCopy() {
        return new SqlError(
                SqlState.DATA_CORRUPTED,
                "one of the two headers of " + file + " was damaged; the other serves, and nothing is lost");
    }

    SqlError failed(String verb, IOException cause) {
        String reason =
                cause instanceof AccessDeniedException ? "Permission denied" : String.valueOf(cause.getMessage());
        boolean full = reason.contains("No space left") || reason.contains("not enough space");
        return new SqlError(
                full ? SqlState.DISK_FULL : SqlState.IO_ERROR, "could not " + verb + " " + file + ": " + reason, cause);
    }
}
