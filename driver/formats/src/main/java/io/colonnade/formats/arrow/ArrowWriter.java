package io.colonnade.formats.arrow;

import static java.util.Objects.requireNonNull;

import com.google.flatbuffers.FlatBufferBuilder;
import io.colonnade.formats.values.Coded;
import io.colonnade.formats.values.ExportedColumn;
import io.colonnade.planner.files.FileFormat;
import io.colonnade.planner.files.RowGroup;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.DictionaryVector;
import io.colonnade.storage.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;

/**
 * Writes each group of rows as a record batch. In a stream, text that arrives as codes leaves as codes, with a new
 * dictionary of the values in use before each batch. A file cannot replace a dictionary, so it has plain text.
 */
final class ArrowWriter implements FileFormat.GroupWriter {
    private static final int GROUP_ROWS = 1 << 16;
    private static final int ALIGNMENT = 8;
    private static final int ABSENT = 0;

    private final OutputStream out;
    private final boolean stream;
    private final FileFormat.WriteSetting setting;
    private final BitSet coded = new BitSet();
    private final List<Place> batches = new ArrayList<>();
    private List<ExportedColumn> columns = List.of();
    private long position;

    private record Place(long offset, int headerLength, long bodyLength) {}

    ArrowWriter(OutputStream out, boolean stream, FileFormat.WriteSetting setting) {
        this.out = out;
        this.stream = stream;
        this.setting = setting;
    }

    @Override
    public int groupRows() {
        return GROUP_ROWS;
    }

    @Override
    public void write(RowGroup group, boolean last) throws IOException {
        if (position == 0) {
            writeSchema(group, last);
        }
        if (group.rows() > 0) {
            writeBatch(group);
        }
        if (last) {
            put(new ByteSink().put(ArrowFormat.CONTINUATION, Integer.BYTES).put(0, Integer.BYTES));
        }
        if (last && !stream) {
            writeFooter();
        }
    }

    private void writeSchema(RowGroup first, boolean complete) throws IOException {
        columns = ExportedColumn.of(setting, first, complete);
        for (int i = 0; stream && i < columns.size(); i++) {
            coded.set(
                    i,
                    columns.get(i).type == Types.TEXT
                            && first.column(i).stream()
                                    .anyMatch(piece -> piece instanceof DictionaryVector codes && codes.isLasting()));
        }
        if (!stream) {
            put(new ByteSink().put(magic()));
        }
        FlatBufferBuilder header = new FlatBufferBuilder();
        writeMessage(header, MessageHeader.Schema, new WrittenSchema(header).schema(columns, coded), List.of());
    }

    private void writeBatch(RowGroup group) throws IOException {
        WrittenArray[] arrays = new WrittenArray[columns.size()];
        WrittenArray[] dictionaries = new WrittenArray[arrays.length];
        setting.tasks().accept(arrays.length, i -> {
            Vector values = columns.get(i).convert(group.column(i));
            if (coded.get(i)) {
                Coded text = requireNonNull(Coded.ofText(values, values.size()));
                dictionaries[i] = new WrittenArray().add(columns.get(i), text.dictionary());
                arrays[i] = new WrittenArray().addCodes(values, text.codes());
            } else {
                arrays[i] = new WrittenArray().add(columns.get(i), values);
            }
        });
        for (int id : coded.stream().toArray()) {
            FlatBufferBuilder header = new FlatBufferBuilder();
            WrittenArray values = dictionaries[id];
            int data = describe(header, values.nodes.get(0).length(), values.nodes, values.buffers);
            writeMessage(
                    header,
                    MessageHeader.DictionaryBatch,
                    DictionaryBatch.createDictionaryBatch(header, id, data, false),
                    values.buffers);
        }
        List<WrittenArray.Node> nodes =
                Stream.of(arrays).flatMap(array -> array.nodes.stream()).toList();
        List<ByteSink> buffers =
                Stream.of(arrays).flatMap(array -> array.buffers.stream()).toList();
        FlatBufferBuilder header = new FlatBufferBuilder();
        batches.add(writeMessage(
                header, MessageHeader.RecordBatch, describe(header, group.rows(), nodes, buffers), buffers));
    }

    // A flat buffer is built from its end, so lists are written last to first.
    private static int describe(
            FlatBufferBuilder header, int rows, List<WrittenArray.Node> nodes, List<ByteSink> buffers) {
        RecordBatch.startNodesVector(header, nodes.size());
        for (int i = nodes.size() - 1; i >= 0; i--) {
            FieldNode.createFieldNode(
                    header, nodes.get(i).length(), nodes.get(i).nulls());
        }
        int nodeList = header.endVector();
        RecordBatch.startBuffersVector(header, buffers.size());
        long offset = bodyLength(buffers);
        for (int i = buffers.size() - 1; i >= 0; i--) {
            offset -= aligned(buffers.get(i).size());
            Buffer.createBuffer(header, offset, buffers.get(i).size());
        }
        return RecordBatch.createRecordBatch(header, rows, nodeList, header.endVector(), ABSENT, ABSENT);
    }

    private Place writeMessage(FlatBufferBuilder header, byte kind, int content, List<ByteSink> body)
            throws IOException {
        header.finish(Message.createMessage(header, MetadataVersion.V5, kind, content, bodyLength(body), ABSENT));
        byte[] bytes = header.sizedByteArray();
        long start = position;
        put(new ByteSink()
                .put(ArrowFormat.CONTINUATION, Integer.BYTES)
                .put(aligned(bytes.length), Integer.BYTES)
                .put(bytes));
        Place place = new Place(start, (int) (position - start), bodyLength(body));
        for (ByteSink buffer : body) {
            put(buffer);
        }
        return place;
    }

    private void writeFooter() throws IOException {
        FlatBufferBuilder footer = new FlatBufferBuilder();
        int schema = new WrittenSchema(footer).schema(columns, coded);
        Footer.startDictionariesVector(footer, 0);
        int dictionaries = footer.endVector();
        Footer.startRecordBatchesVector(footer, batches.size());
        for (int i = batches.size() - 1; i >= 0; i--) {
            Block.createBlock(
                    footer,
                    batches.get(i).offset(),
                    batches.get(i).headerLength(),
                    batches.get(i).bodyLength());
        }
        footer.finish(
                Footer.createFooter(footer, MetadataVersion.V5, schema, dictionaries, footer.endVector(), ABSENT));
        byte[] bytes = footer.sizedByteArray();
        new ByteSink().put(bytes).put(bytes.length, Integer.BYTES).put(magic()).writeTo(out);
    }

    /** Writes bytes, and then zeros up to the next boundary. */
    private void put(ByteSink bytes) throws IOException {
        bytes.writeTo(out);
        out.write(new byte[(int) aligned(bytes.size()) - bytes.size()]);
        position += aligned(bytes.size());
    }

    private static long bodyLength(List<ByteSink> buffers) {
        return buffers.stream().mapToLong(buffer -> aligned(buffer.size())).sum();
    }

    private static long aligned(long size) {
        return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    }

    private static byte[] magic() {
        return ArrowFormat.MAGIC.getBytes(StandardCharsets.US_ASCII);
    }
}
