package io.colonnade.planner.files;

import io.colonnade.error.SqlError;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.resource.Cancellation;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;

/** A kind of file. CSV is built in, and {@link java.util.ServiceLoader} finds the others. */
public interface FileFormat {
    /** In lower case, as in {@code FORMAT csv} and {@code read_csv}. */
    String name();

    /** A table for each file. A format that guesses its columns' types guesses once for them all. */
    List<FileTable> open(List<DataFile> files, FileOptions options, Cancellation cancellation);

    /** Whether its tables hold only what describes a file, and none of its values, so that a session may keep them. */
    default boolean isWorthRemembering() {
        return true;
    }

    /** Rows that can be read once, in one piece. */
    default FileTable open(InputStream stream) {
        throw SqlError.unsupported("reading " + name() + " from a stream");
    }

    /** Checks the options at once, and writes nothing before it is given rows. */
    GroupWriter writer(OutputStream out, FileOptions options, WriteSetting setting);

    /**
     * @param columns the names differ from each other
     * @param tasks runs numbered tasks on the statement's threads
     */
    record WriteSetting(List<FileColumn> columns, TimeContext time, BiConsumer<Integer, IntConsumer> tasks) {}

    /** Writes rows in large groups. */
    interface GroupWriter {
        /** How many rows make a good group. */
        int groupRows();

        /** Takes the next group, of which only the last may be empty, and ends the file after the last. */
        void write(RowGroup group, boolean last) throws IOException;
    }
}
