package io.colonnade.formats.arrow;

import static java.util.Objects.requireNonNull;

import io.colonnade.formats.values.FileWindow;
import io.colonnade.planner.files.DataFile;
import io.colonnade.planner.files.FileColumn;
import io.colonnade.planner.files.FileTable;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.Batch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.jspecify.annotations.Nullable;

/** A file in either of Arrow's forms. Its pieces are its record batches, or parts of long ones. */
final class ArrowFile implements FileTable {
    private static final int TRAILER = Integer.BYTES + ArrowFormat.MAGIC.length();
    private static final int PIECE_ROWS = 1 << 16;

    private final DataFile file;
    private final ArrowSchema schema;
    private final List<Piece> pieces = new ArrayList<>();
    private long position;

    private record Piece(ArrowSchema.Rows rows, long from, long to) {}

    ArrowFile(DataFile file, Cancellation cancellation) {
        this.file = file;
        Map<Long, Dictionary> dictionaries = new HashMap<>();
        try {
            if (hasMagicAt(0)) {
                Footer footer = footer();
                schema = new ArrowSchema(
                        footer.schema(), footer.version() == 0 ? versionOfFirstMessage() : footer.version());
                for (int i = 0; i < footer.dictionariesLength() + footer.recordBatchesLength(); i++) {
                    cancellation.check();
                    position = (i < footer.dictionariesLength()
                                    ? footer.dictionaries(i)
                                    : footer.recordBatches(i - footer.dictionariesLength()))
                            .offset();
                    add(requireNonNull(nextMessage(), "a batch is missing"), dictionaries);
                }
            } else {
                schema = ArrowSchema.of(firstMessage(), file.name());
                for (Message message = nextMessage(); message != null; message = nextMessage()) {
                    cancellation.check();
                    add(message, dictionaries);
                }
            }
        } catch (IOException e) {
            throw DataFile.damaged(file.name(), String.valueOf(e.getMessage()), e);
        }
    }

    private Footer footer() {
        if (!hasMagicAt(file.size() - ArrowFormat.MAGIC.length())) {
            throw ArrowSchema.notArrow(file.name());
        }
        int length = ByteBuffer.wrap(file.read(file.size() - TRAILER, Integer.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt();
        return Footer.getRootAsFooter(ByteBuffer.wrap(file.read(file.size() - TRAILER - length, length)));
    }

    /** Early writers left the footer's version out. */
    private short versionOfFirstMessage() throws IOException {
        position = Long.BYTES;
        return requireNonNull(nextMessage(), "the schema is missing").version();
    }

    private @Nullable Message firstMessage() {
        try {
            return nextMessage();
        } catch (IOException notFramed) {
            return null;
        }
    }

    private boolean hasMagicAt(long offset) {
        return file.size() >= TRAILER
                && new String(file.read(offset, ArrowFormat.MAGIC.length()), StandardCharsets.ISO_8859_1)
                        .equals(ArrowFormat.MAGIC);
    }

    private @Nullable Message nextMessage() throws IOException {
        return Messages.read(count -> {
            // What cannot be whole is not read at all, since another kind of file may claim any length.
            byte[] bytes = file.read(
                    position, count <= file.size() - position ? count : (int) Math.min(1, file.size() - position));
            position += bytes.length;
            return bytes;
        });
    }

    private void add(Message message, Map<Long, Dictionary> dictionaries) {
        long start = position;
        long size = message.bodyLength();
        file.requireWithin(start, size);
        position += size;
        ArrowSchema.Rows rows = schema.accept(
                message,
                (offset, length) ->
                        new FileWindow(file, start + Objects.checkFromIndexSize(offset, length, size), length)::slice,
                dictionaries);
        if (rows != null) {
            long count = rows.header().length();
            // A compressed buffer can only be expanded whole, and rows that take no bytes are not worth dividing.
            long step = rows.header().compression() == null && count / Byte.SIZE <= size ? PIECE_ROWS : count;
            for (long from = 0; from < count; from += step) {
                pieces.add(new Piece(rows, from, Math.min(count, from + step)));
            }
        }
    }

    @Override
    public String name() {
        return file.name();
    }

    @Override
    public List<FileColumn> columns() {
        return schema.columns;
    }

    @Override
    public double estimatedRows() {
        return pieces.stream()
                .mapToDouble(piece -> (double) (piece.to() - piece.from()))
                .sum();
    }

    @Override
    public Pieces read(Request request) {
        return Pieces.of(pieces.size(), () -> new Reader() {
            private Supplier<@Nullable Batch> batches = () -> null;

            @Override
            public void seek(int number) {
                Piece piece = pieces.get(number);
                batches = schema.read(piece.rows(), piece.from(), piece.to(), request.columns());
            }

            @Override
            public @Nullable Batch next() {
                return batches.get();
            }
        });
    }
}
