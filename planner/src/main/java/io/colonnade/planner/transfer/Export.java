package io.colonnade.planner.transfer;

import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.execute.flow.Copies;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.files.FileColumn;
import io.colonnade.planner.files.FileFormat;
import io.colonnade.planner.files.FileOptions;
import io.colonnade.planner.files.RowGroup;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a query's rows in a file format, a group at a time. */
public final class Export {
    private static final long MOST_GROUP_BYTES =
            Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 16);

    private final Supplier<@Nullable Batch> rows;
    private final int columnCount;
    private final FileFormat.GroupWriter writer;
    private @Nullable Batch ahead;
    private boolean started;
    private long written;

    /** @param rows gives borrowed batches, and then null */
    public Export(
            List<OutputColumn> outputs, Supplier<@Nullable Batch> rows, Target target, TimeContext time, int threads) {
        this.rows = rows;
        columnCount = outputs.size();
        List<String> given = outputs.stream().map(OutputColumn::name).toList();
        List<String> names = target.format().equals("csv") ? given : FileColumn.distinctNames(given);
        List<FileColumn> columns = IntStream.range(0, columnCount)
                .mapToObj(i -> new FileColumn(names.get(i), outputs.get(i).type()))
                .toList();
        writer = FileFormats.named(target.format())
                .writer(
                        target.out(),
                        target.options(),
                        new FileFormat.WriteSetting(
                                columns, time, (count, task) -> Execution.inParallel(count, threads, task)));
    }

    public record Target(OutputStream out, String format, FileOptions options) {}

    /** Writes the next group, and returns false if that was the last. */
    public boolean writeGroup() throws IOException {
        Batch next = started ? ahead : rows.get();
        started = true;
        List<Batch> batches = new ArrayList<>();
        int count = 0;
        for (long bytes = 0;
                next != null && count < writer.groupRows() && bytes < MOST_GROUP_BYTES;
                next = rows.get()) {
            Vector[] copies = Copies.of(next, columnCount);
            batches.add(Batch.of(next.size(), copies));
            count += next.size();
            bytes += Copies.footprint(copies) + longCodedText(copies);
        }
        ahead = next;
        writer.write(new RowGroup(batches, count), next == null);
        written += count;
        return next != null;
    }

    /** Writes the remaining rows, and returns how many there were in all. */
    public long writeAll() throws IOException {
        boolean more = true;
        while (more) {
            more = writeGroup();
        }
        return written;
    }

    /** About how much more the vectors take once their codes are spelled out. */
    private static long longCodedText(Vector[] vectors) {
        long bytes = 0;
        for (Vector vector : vectors) {
            if (vector.kind() == Kind.BYTES
                    && !(vector instanceof BytesVector)
                    && vector.entries().size() > 0) {
                BytesVector entries = vector.entries();
                bytes += (long) vector.size() * entries.offsets()[entries.size()] / entries.size();
            }
        }
        return bytes;
    }
}
