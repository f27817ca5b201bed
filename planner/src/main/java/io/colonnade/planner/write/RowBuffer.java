package io.colonnade.planner.write;

import io.colonnade.planner.keyed.RowStream;
import io.colonnade.planner.keyed.Rows;
import io.colonnade.planner.plan.Column;
import io.colonnade.resource.MemoryAccount;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.table.FixedSnapshot;
import io.colonnade.storage.table.SegmentView;
import io.colonnade.storage.table.TableSnapshot;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that a statement has made, kept in batches. */
public final class RowBuffer {
    private final List<Column> layout;
    private final MemoryAccount memory;
    private final List<Rows> batches = new ArrayList<>(1);
    private VectorBuilder @Nullable [] builders;
    private int building;
    private long size;

    /** The buffer closes {@code memory} when it is discarded, or when its stream is closed. */
    public RowBuffer(List<Column> layout, MemoryAccount memory) {
        this.layout = layout;
        this.memory = memory;
    }

    /** Whether the rows take so much of the budget that no more should be kept than must be. */
    public boolean isLarge() {
        return memory.isLarge();
    }

    public void discard() {
        memory.close();
    }

    private void keep(Rows rows) {
        batches.add(rows);
        long bytes = 0;
        for (int i = 0; i < layout.size(); i++) {
            bytes += rows.column(i).footprint();
        }
        memory.charge(bytes, "result");
    }

    public long size() {
        return size;
    }

    /** Adds a row of physical values. */
    public void add(@Nullable Object[] row) {
        if (builders == null) {
            builders = new VectorBuilder[layout.size()];
            for (int i = 0; i < builders.length; i++) {
                builders[i] = VectorBuilder.of(layout.get(i).type().kind(), 1);
            }
        }
        for (int i = 0; i < builders.length; i++) {
            builders[i].append(row[i]);
        }
        size++;
        if (++building == Batch.CAPACITY) {
            flush();
        }
    }

    /** Adds a copy of a batch's first {@code count} rows. */
    public void add(Batch batch, int count) {
        flush();
        keep(batch instanceof Rows owned && count == batch.size() ? owned : Rows.copyOf(batch, count, layout));
        size += count;
    }

    /** Takes over another buffer's rows, packing them densely. */
    public void addRows(RowBuffer other) {
        other.flush();
        for (Rows rows : other.batches) {
            for (int row = 0; row < rows.size(); row++) {
                add(Rows.rowOf(rows, row, layout.size()));
            }
        }
        other.discard();
    }

    public RowStream stream() {
        flush();
        return new RowStream() {
            private int next;

            @Override
            public @Nullable Batch next() {
                return next < batches.size() ? batches.get(next++) : null;
            }

            @Override
            public void close() {
                discard();
            }
        };
    }

    @Nullable
    Rows asOneBatch() {
        flush();
        return batches.isEmpty() ? new Rows(0, new Vector[0]) : batches.size() == 1 ? batches.get(0) : null;
    }

    /** The rows as a table that a plan can scan. */
    TableSnapshot snapshot() {
        flush();
        List<SegmentView> segments = new ArrayList<>();
        for (Rows rows : batches) {
            segments.add(new SegmentView() {
                @Override
                public int rowCount() {
                    return rows.size();
                }

                @Override
                public ColumnChunk column(int ordinal) {
                    return ColumnChunk.plain(Rows.copyOf(
                            rows.column(ordinal), layout.get(ordinal).type()));
                }

                @Override
                public long @Nullable [] visibleRows() {
                    return null;
                }
            });
        }
        return new FixedSnapshot(segments, size);
    }

    private void flush() {
        if (builders != null) {
            Vector[] columns = new Vector[builders.length];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = builders[i].view();
            }
            Rows built = new Rows(building, columns);
            builders = null;
            building = 0;
            keep(built);
        }
    }
}
