package io.colonnade.planner.write;

import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.evaluate.RowLists;
import io.colonnade.planner.evaluate.SegmentBatch;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plan;
import io.colonnade.storage.table.SegmentView;
import io.colonnade.storage.table.Table;
import io.colonnade.storage.table.TableSnapshot;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills a table's new storage from its old, sharing the packed columns that stay as they are. */
public final class TableCopy {
    private final WriteContext context;
    private final TableWriter writer;
    private final List<Integer> oldOrdinals;
    private final int[] changed;
    private final Evaluator[] newValues;

    /** {@code values} gives each stored column of the writer's table from those of {@code old}. */
    public TableCopy(Plan.Scan old, List<Expr> values, TableWriter writer, WriteContext context) {
        this.context = context;
        this.writer = writer;
        oldOrdinals = old.ordinals();
        List<Integer> differing = new ArrayList<>();
        for (int ordinal = 0; ordinal < values.size(); ordinal++) {
            if (ordinal >= oldOrdinals.size()
                    || values.get(ordinal) != old.outputs().get(ordinal)) {
                differing.add(ordinal);
            }
        }
        changed = KeyColumns.toArray(differing);
        newValues = new Evaluator[changed.length];
        Arrays.setAll(newValues, i -> Evaluator.compile(values.get(changed[i]), old.outputs(), context));
    }

    public void run(Table old, TableSnapshot rows) {
        boolean shares = writer.inBulk().canShareAllBut(changed);
        if (shares) {
            synchronized (context.latch()) {
                writer.storage().packer().continueFrom(old.packer(), changed);
            }
        }
        for (int index = 0; index < rows.segmentCount(); index++) {
            copy(rows.segment(index), shares);
        }
        writer.finish(rows.estimatedRows());
    }

    private void copy(SegmentView segment, boolean shares) {
        WholeSegments copies = new WholeSegments(writer.storage(), changed, new Copier(segment, shares));
        SegmentBatch stored = new SegmentBatch(oldOrdinals);
        stored.moveTo(segment);
        int[] rows = new int[Math.min(Batch.CAPACITY, segment.rowCount())];
        for (int from = 0; from < segment.rowCount(); from += rows.length) {
            context.cancellation().check();
            int size = Math.min(rows.length, segment.rowCount() - from);
            RowLists.fill(rows, from, size);
            int count = Bits.retain(segment.visibleRows(), rows, size);
            if (count > 0) {
                Batch batch = stored.rows(rows, count);
                Vector[] columns = new Vector[1 + changed.length];
                columns[0] = segment.column(SegmentView.ROW_POSITION).gather(rows, count, new Scratch());
                for (int i = 0; i < changed.length; i++) {
                    columns[1 + i] = newValues[i].evaluate(batch);
                }
                copies.add(Batch.of(count, columns));
            }
        }
        copies.flush();
    }

    private final class Copier implements WholeSegments.Target {
        private final SegmentView segment;
        private final boolean shares;

        Copier(SegmentView segment, boolean shares) {
            this.segment = segment;
            this.shares = shares;
        }

        @Override
        public long write(Batch batch) {
            int[] rows = new int[batch.size()];
            Arrays.setAll(rows, row -> Table.rowInChunk(batch.column(0).getLong(row)));
            Vector[] columns = writer.inBulk()
                    .withOthers(
                            batch,
                            changed,
                            ordinal -> segment.column(ordinal).gather(rows, rows.length, new Scratch()));
            writer.inBulk().append(columns, rows.length, shares);
            return rows.length;
        }

        @Override
        public boolean writeAll(long firstPosition, @Nullable Vector[] newColumns, int count) {
            return shares && writer.inBulk().copySegment(segment, newColumns, count);
        }
    }
}
