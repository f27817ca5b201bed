package io.colonnade.formats.parquet;

import io.colonnade.error.SqlError;
import io.colonnade.formats.values.ExportedColumn;
import io.colonnade.planner.files.FileFormat;
import io.colonnade.planner.files.RowGroup;
import io.colonnade.storage.vector.ByteSink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** Writes each group of rows as a row group, whose columns are encoded in parallel. */
final class ParquetWriter implements FileFormat.GroupWriter {
    private static final int GROUP_ROWS = 1 << 17;

    private final OutputStream out;
    private final CompressionCodec codec;
    private final FileFormat.WriteSetting setting;
    private final List<org.apache.parquet.format.RowGroup> groups = new ArrayList<>();
    private List<ExportedColumn> columns = List.of();
    private long position;

    ParquetWriter(OutputStream out, CompressionCodec codec, FileFormat.WriteSetting setting) {
        this.out = out;
        this.codec = codec;
        this.setting = setting;
        if (setting.columns().isEmpty()) {
            throw SqlError.unsupported("a Parquet file without columns");
        }
    }

    @Override
    public int groupRows() {
        return GROUP_ROWS;
    }

    @Override
    public void write(RowGroup group, boolean last) throws IOException {
        if (position == 0) {
            columns = ExportedColumn.of(setting, group, last);
            put(ByteBuffer.wrap(magic()));
        }
        if (group.rows() > 0) {
            writeGroup(group);
        }
        if (last) {
            writeFooter();
        }
    }

    private void writeGroup(RowGroup group) throws IOException {
        ChunkWriter[] chunks = new ChunkWriter[columns.size()];
        // From the last column back, since long text, the slowest, tends to stand there.
        setting.tasks().accept(chunks.length, task -> {
            int column = chunks.length - 1 - task;
            chunks[column] = new ChunkWriter(columns.get(column), group.column(column), codec);
        });
        long start = position;
        long uncompressed = 0;
        List<ColumnChunk> described = new ArrayList<>();
        for (ChunkWriter chunk : chunks) {
            ColumnMetaData description =
                    chunk.description.setData_page_offset(position + chunk.description.data_page_offset);
            if (description.isSetDictionary_page_offset()) {
                description.setDictionary_page_offset(position);
            }
            described.add(new ColumnChunk(0).setMeta_data(description));
            uncompressed += description.total_uncompressed_size;
            for (ByteBuffer part : chunk.parts) {
                put(part);
            }
        }
        groups.add(new org.apache.parquet.format.RowGroup(described, uncompressed, group.rows())
                .setFile_offset(start)
                .setTotal_compressed_size(position - start));
    }

    private void writeFooter() throws IOException {
        List<SchemaElement> schema =
                new ArrayList<>(List.of(new SchemaElement("schema").setNum_children(columns.size())));
        columns.forEach(column -> schema.addAll(WrittenSchema.path(column)));
        FileMetaData footer = new FileMetaData(
                        1,
                        schema,
                        groups.stream().mapToLong(group -> group.num_rows).sum(),
                        groups)
                .setCreated_by("colonnade version 0.1.0 (build 0)")
                .setColumn_orders(Collections.nCopies(columns.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Util.writeFileMetaData(footer, bytes);
        bytes.writeTo(out);
        new ByteSink().put(bytes.size(), Integer.BYTES).put(magic()).writeTo(out);
    }

    private void put(ByteBuffer bytes) throws IOException {
        out.write(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
        position += bytes.remaining();
    }

    private static byte[] magic() {
        return ParquetFormat.MAGIC.getBytes(StandardCharsets.US_ASCII);
    }
}
