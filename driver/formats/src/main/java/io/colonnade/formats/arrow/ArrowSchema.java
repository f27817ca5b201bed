package io.colonnade.formats.arrow;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.files.FileColumn;
import io.colonnade.planner.files.LazyBatch;
import io.colonnade.storage.vector.Batch;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/** The columns of a file or stream, by which its later messages are understood. */
final class ArrowSchema {
    final List<FileColumn> columns = new ArrayList<>();

    private final List<ArrowType> types = new ArrayList<>();
    private final Map<Long, ArrowType> dictionaryTypes = new HashMap<>();
    private final ByteOrder order;

    /** A record batch, with the dictionaries as they stood before it. */
    record Rows(RecordBatch header, Region.Body body, Map<Long, Dictionary> dictionaries) {}

    ArrowSchema(Schema schema, short version) {
        if (version < MetadataVersion.V4) {
            throw SqlError.unsupported("Arrow's format from before release 0.8");
        }
        order = schema.endianness() == Endianness.Big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        for (int i = 0; i < schema.fieldsLength(); i++) {
            String name = FieldTypes.nameOf(schema.fields(i));
            ArrowType type = new FieldTypes(name, order, version, dictionaryTypes).of(schema.fields(i), 0);
            types.add(type);
            columns.add(
                    type.lacking() == null
                            ? new FileColumn(name, type.type())
                            : FileColumn.unsupported(name, type.lacking()));
        }
    }

    /** From a stream's first message, if it has one. */
    static ArrowSchema of(@Nullable Message first, String source) {
        if (first == null || first.headerType() != MessageHeader.Schema) {
            throw notArrow(source);
        }
        return new ArrowSchema((Schema) first.header(new Schema()), first.version());
    }

    static SqlError notArrow(String source) {
        return new SqlError(
                SqlState.BAD_COPY_FILE_FORMAT, "\"" + source + "\" is not in Arrow's IPC format, or is cut short");
    }

    /** Returns the rows of a record batch, or null after noting a dictionary batch in {@code dictionaries}. */
    @Nullable
    Rows accept(Message message, Region.Body body, Map<Long, Dictionary> dictionaries) {
        Map<Long, Dictionary> current = new HashMap<>(dictionaries);
        if (message.headerType() == MessageHeader.RecordBatch) {
            return new Rows((RecordBatch) message.header(new RecordBatch()), body, current);
        } else if (message.headerType() != MessageHeader.DictionaryBatch) {
            throw new IllegalArgumentException("a message is neither a record batch nor a dictionary");
        }
        DictionaryBatch batch = (DictionaryBatch) message.header(new DictionaryBatch());
        ArrowType type = requireNonNull(dictionaryTypes.get(batch.id()), "a dictionary belongs to no column");
        // A flat dictionary needs no others, and must not keep all those that came before it alive.
        Map<Long, Dictionary> inner = batch.data().nodesLength() > 1 ? current : Map.of();
        dictionaries.put(
                batch.id(),
                new Dictionary(
                        type.type(),
                        () -> type.take(new BatchParts(batch.data(), body, order, inner))
                                .read(0, Math.toIntExact(batch.data().length())),
                        batch.isDelta() ? current.get(batch.id()) : null));
        return null;
    }

    /** Some columns of some of a record batch's rows, a batch at a time and then null. */
    Supplier<@Nullable Batch> read(Rows rows, long from, long to, List<Integer> wanted) {
        BatchParts parts = new BatchParts(rows.header(), rows.body(), order, rows.dictionaries());
        List<ArrowType.Values> arrays =
                types.stream().map(type -> type.take(parts)).toList();
        long[] next = {from};
        return () -> {
            int count = (int) Math.min(Batch.CAPACITY, to - next[0]);
            if (count <= 0) {
                return null;
            }
            long first = next[0];
            next[0] += count;
            return new LazyBatch(
                    count, wanted.size(), place -> arrays.get(wanted.get(place)).read(first, count));
        };
    }
}
