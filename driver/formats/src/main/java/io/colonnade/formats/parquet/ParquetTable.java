package io.colonnade.formats.parquet;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.formats.values.Conversion;
import io.colonnade.planner.files.DataFile;
import io.colonnade.planner.files.FileColumn;
import io.colonnade.planner.files.FileTable;
import io.colonnade.planner.files.LazyBatch;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Vector;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** A Parquet file. Its pieces are the row groups that may hold wanted rows. */
final class ParquetTable implements FileTable {
    private static final int TRAILER = Integer.BYTES + ParquetFormat.MAGIC.length();

    private final DataFile file;
    private final FileMetaData footer;
    private final List<SchemaNode> fields;
    private final List<FileColumn> columns = new ArrayList<>();

    ParquetTable(DataFile file) {
        this.file = file;
        footer = readFooter(file);
        fields = SchemaNode.root(footer.schema).children;
        for (SchemaNode field : fields) {
            String lacking = field.lacking();
            columns.add(
                    lacking != null
                            ? FileColumn.unsupported(field.element.name, lacking)
                            : new FileColumn(field.element.name, new Assembly(field, List.of()).type()));
        }
    }

    private static FileMetaData readFooter(DataFile file) {
        byte[] trailer = file.size() < TRAILER ? new byte[TRAILER] : file.read(file.size() - TRAILER, TRAILER);
        String magic = new String(trailer, Integer.BYTES, ParquetFormat.MAGIC.length(), StandardCharsets.ISO_8859_1);
        if (magic.equals("PARE")) {
            throw SqlError.unsupported("encrypted Parquet");
        } else if (!magic.equals(ParquetFormat.MAGIC)) {
            throw new SqlError(
                    SqlState.BAD_COPY_FILE_FORMAT, "\"" + file.name() + "\" is not a Parquet file, or is cut short");
        }
        int length = ByteBuffer.wrap(trailer).order(ByteOrder.LITTLE_ENDIAN).getInt();
        try {
            return Util.readFileMetaData(
                    new ByteArrayInputStream(file.read(file.size() - TRAILER - length, length)), length);
        } catch (IOException e) {
            throw DataFile.damaged(file.name(), "its footer cannot be read", e);
        }
    }

    @Override
    public String name() {
        return file.name();
    }

    @Override
    public List<FileColumn> columns() {
        return columns;
    }

    @Override
    public double estimatedRows() {
        return (double) footer.num_rows;
    }

    @Override
    public boolean isNeverNull(int column) {
        SchemaNode field = fields.get(column);
        if (!field.isFlat() || Conversion.NULLS.equals(field.conversion)) {
            return false;
        }
        for (RowGroup group : footer.row_groups) {
            Statistics known = chunk(group, field.firstLeaf).statistics;
            if (field.definition > 0 && (known == null || !known.isSetNull_count() || known.null_count != 0)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public Pieces read(Request request) {
        List<RowGroup> groups = footer.row_groups.stream()
                .filter(group -> group.num_rows > 0
                        && request.columns().stream().allMatch(column -> mayPass(group, column, request.ranges())))
                .toList();
        return Pieces.of(
                groups.size(),
                () -> new Rows(
                        groups, request.columns().stream().map(fields::get).toList()));
    }

    private boolean mayPass(RowGroup group, int column, RangeTest ranges) {
        SchemaNode field = fields.get(column);
        boolean ordered = footer.column_orders != null
                && footer.column_orders.get(field.firstLeaf).isSetTYPE_ORDER();
        return !field.isFlat()
                || ChunkRange.mayPass(
                        field,
                        chunk(group, field.firstLeaf),
                        ordered,
                        (least, greatest) -> ranges.mayPass(column, least, greatest));
    }

    private static ColumnMetaData chunk(RowGroup group, int leaf) {
        ColumnChunk chunk = group.columns.get(leaf);
        if (chunk.crypto_metadata != null || chunk.file_path != null) {
            throw SqlError.unsupported(
                    chunk.crypto_metadata != null ? "encrypted Parquet" : "a Parquet column in another file");
        }
        return chunk.meta_data;
    }

    private final class Rows implements Reader {
        private final List<RowGroup> groups;
        /** By the number of the primitive column. */
        private final Map<Integer, ColumnPages> leaves = new HashMap<>();

        /** By place in the batch: a column is one or the other. */
        private final @Nullable ColumnPages[] flat;

        private final @Nullable Assembly[] nested;
        private long next;
        private long end;

        Rows(List<RowGroup> groups, List<SchemaNode> wanted) {
            this.groups = groups;
            flat = new ColumnPages[wanted.size()];
            nested = new Assembly[wanted.size()];
            for (int place = 0; place < flat.length; place++) {
                SchemaNode field = wanted.get(place);
                List<ColumnPages> own = field.leaves().stream()
                        .map(leaf -> new ColumnPages(file, leaf, field))
                        .toList();
                for (int i = 0; i < own.size(); i++) {
                    leaves.put(field.firstLeaf + i, own.get(i));
                }
                if (field.isFlat()) {
                    flat[place] = own.get(0);
                } else {
                    nested[place] = new Assembly(field, own);
                }
            }
        }

        @Override
        public void seek(int piece) {
            RowGroup group = groups.get(piece);
            leaves.forEach((leaf, pages) -> pages.seek(chunk(group, leaf)));
            next = 0;
            end = group.num_rows;
        }

        @Override
        public @Nullable Batch next() {
            if (next == end) {
                return null;
            }
            long first = next;
            // A batch ends with the first page to end, so that a vector seldom has to be joined from two.
            int most = (int) Math.min(end - first, Batch.CAPACITY);
            for (ColumnPages pages : flat) {
                most = pages == null ? most : Math.min(most, ColumnPages.required(pages.availableAt(first)));
            }
            int count = most;
            next += count;
            Batch batch = new LazyBatch(count, flat.length, place -> read(place, first, count));
            // Only assembling a nested column tells where its rows end, so none of its batches can be left out.
            for (int place = 0; place < nested.length; place++) {
                if (nested[place] != null) {
                    batch.column(place);
                }
            }
            return batch;
        }

        private Vector read(int place, long first, int count) {
            ColumnPages pages = flat[place];
            return pages != null
                    ? pages.read(first, count)
                    : requireNonNull(nested[place]).read(count);
        }
    }
}
