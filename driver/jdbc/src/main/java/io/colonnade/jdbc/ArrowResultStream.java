package io.colonnade.jdbc;

import io.colonnade.jdbc.convert.Errors;
import io.colonnade.planner.files.FileOptions;
import io.colonnade.planner.session.Session;
import io.colonnade.planner.transfer.Export;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result's rows as the bytes of an Arrow stream, one record batch in memory at a time. */
final class ArrowResultStream extends InputStream {
    private final ScrollingResultSet result;
    private final Pending pending = new Pending();
    private final Export export;
    private InputStream ready = InputStream.nullInputStream();
    private boolean more = true;
    private @Nullable IOException failure;

    ArrowResultStream(ScrollingResultSet result) {
        Session session = result.statement.connection.session;
        this.result = result;
        FileOptions options = new FileOptions(List.of());
        options.setDefault("stream", "true");
        export = new Export(
                result.columns,
                result.cursor::takeRest,
                new Export.Target(pending, "arrow", options),
                session.environment(),
                Integer.parseInt(session.setting("colonnade.threads")));
    }

    @Override
    public int read() throws IOException {
        fill();
        return ready.read();
    }

    @Override
    public int read(byte[] into, int from, int length) throws IOException {
        fill();
        return length == 0 ? 0 : ready.read(into, from, length);
    }

    private void fill() throws IOException {
        if (failure != null) {
            throw failure;
        } else if (ready.available() > 0 || !more) {
            return;
        }
        try {
            // A closed result has no more rows, which must not pass for the end of the stream.
            result.open();
            result.statement.connection.active = result.statement;
            pending.reset();
            more = export.writeGroup();
            result.open();
            ready = pending.bytes();
        } catch (SQLException | RuntimeException e) {
            failure = new IOException(
                    e.getMessage(), e instanceof RuntimeException unchecked ? Errors.from(unchecked) : e);
            throw failure;
        }
    }

    private static final class Pending extends ByteArrayOutputStream {
        InputStream bytes() {
            return new ByteArrayInputStream(buf, 0, count);
        }
    }
}
