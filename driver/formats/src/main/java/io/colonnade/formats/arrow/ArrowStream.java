package io.colonnade.formats.arrow;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.files.FileColumn;
import io.colonnade.planner.files.FileTable;
import io.colonnade.resource.Heap;
import io.colonnade.storage.vector.Batch;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.arrow.flatbuf.Message;
import org.jspecify.annotations.Nullable;

/** An Arrow stream that is read as it arrives, with one record batch in memory at a time. */
final class ArrowStream implements FileTable, FileTable.Reader {
    private static final String NAME = "the stream";
    private static final double TYPICAL_ROWS = 100_000;

    private final InputStream in;
    private final ArrowSchema schema;
    private final Map<Long, Dictionary> dictionaries = new HashMap<>();
    private List<Integer> wanted = List.of();
    private Supplier<@Nullable Batch> batches = () -> null;

    ArrowStream(InputStream in) {
        this.in = in;
        try {
            schema = ArrowSchema.of(Messages.read(in::readNBytes), NAME);
        } catch (IOException e) {
            throw e instanceof EOFException ? ArrowSchema.notArrow(NAME) : unreadable(e);
        }
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<FileColumn> columns() {
        return schema.columns;
    }

    @Override
    public double estimatedRows() {
        return TYPICAL_ROWS;
    }

    @Override
    public Pieces read(Request request) {
        wanted = request.columns();
        return Pieces.of(1, () -> this);
    }

    @Override
    public void seek(int piece) {}

    @Override
    public @Nullable Batch next() {
        Batch batch = batches.get();
        try {
            while (batch == null) {
                Message message = Messages.read(in::readNBytes);
                if (message == null) {
                    return null;
                }
                Heap.requireArray(message.bodyLength());
                int size = Math.toIntExact(message.bodyLength());
                ArrowSchema.Rows rows =
                        schema.accept(message, Region.Body.of(Messages.whole(in.readNBytes(size), size)), dictionaries);
                if (rows != null) {
                    batches = schema.read(rows, 0, rows.header().length(), wanted);
                    batch = batches.get();
                }
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
        return batch;
    }

    private static SqlError unreadable(IOException failure) {
        return new SqlError(
                failure instanceof EOFException ? SqlState.BAD_COPY_FILE_FORMAT : SqlState.IO_ERROR,
                "could not read the Arrow stream: " + failure.getMessage(),
                failure);
    }
}
