package io.colonnade.formats.arrow;

import io.colonnade.planner.files.DataFile;
import io.colonnade.planner.files.FileFormat;
import io.colonnade.planner.files.FileOptions;
import io.colonnade.planner.files.FileTable;
import io.colonnade.resource.Cancellation;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/** Apache Arrow's IPC format. A reader tells a file from a stream by itself. */
public final class ArrowFormat implements FileFormat {
    static final String MAGIC = "ARROW1";
    /** What stands before the length of a message, since version 0.15. */
    static final int CONTINUATION = -1;

    /** Called by the service loader. */
    public ArrowFormat() {}

    @Override
    public String name() {
        return "arrow";
    }

    @Override
    public List<FileTable> open(List<DataFile> files, FileOptions options, Cancellation cancellation) {
        options.requireAllKnown();
        return files.stream()
                .<FileTable>map(file -> new ArrowFile(file, cancellation))
                .toList();
    }

    // A table keeps the dictionaries that it has read.
    @Override
    public boolean isWorthRemembering() {
        return false;
    }

    @Override
    public FileTable open(InputStream stream) {
        return new ArrowStream(stream);
    }

    @Override
    public GroupWriter writer(OutputStream out, FileOptions options, WriteSetting setting) {
        boolean stream = options.flag("stream", false);
        options.requireAllKnown();
        return new ArrowWriter(out, stream, setting);
    }
}
