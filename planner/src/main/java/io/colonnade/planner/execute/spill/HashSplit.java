package io.colonnade.planner.execute.spill;

import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.execute.keys.KeyReader;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Hashing;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Writes rows to a file in parts, so that rows with equal keys are in one part. */
final class HashSplit {
    private static final int BITS = 6;
    static final int PARTS = 1 << BITS;
    /** The number of the further part that takes the rows which are set apart. */
    static final int APART = PARTS;
    /** So many rounds tell any keys apart that a hash can. */
    static final int MOST_ROUNDS = 8;

    private static final int SMALLEST_BLOCK_BYTES = 1 << 11;

    private final List<Expr> keys;
    private final int firstNullApart;
    private final int round;

    /**
     * @param keys plain values
     * @param firstNullApart a row with a NULL in this key or a later one is set apart
     * @param round how often the rows have been split already
     */
    HashSplit(List<Expr> keys, int firstNullApart, int round) {
        this.keys = keys;
        this.firstNullApart = firstNullApart;
        this.round = round;
    }

    /** The parts, by number. With {@code inOrder}, the rows of each keep their order. */
    List<SpilledRows> split(
            Operator input, List<KeyFilter> filters, boolean inOrder, SpillFile file, Execution execution) {
        Execution reading = execution.nested();
        Source source = input.open(reading, filters);
        int laneCount = inOrder ? 1 : execution.lanesFor(source);
        // A builder may have twice the room that it uses, and the input needs memory too.
        long blockBytes = Math.max(SMALLEST_BLOCK_BYTES, execution.memory().free() / 4 / laneCount / PARTS);
        List<Lane> lanes = new ArrayList<>();
        while (lanes.size() < laneCount) {
            lanes.add(new Lane(input.outputs(), blockBytes, file, reading));
        }
        execution.drain(source, lanes, execution.needsRepeatableOrder());
        reading.memory().close();
        List<SpilledRows> parts = new ArrayList<>();
        for (int part = 0; part <= APART; part++) {
            List<Block> blocks = new ArrayList<>();
            for (Lane lane : lanes) {
                lane.buffers[part].flush();
                blocks.addAll(lane.buffers[part].blocks);
            }
            parts.add(new SpilledRows(input.outputs(), blocks));
        }
        return parts;
    }

    private static void mixInto(long[] hashes, Vector values, Scratch scratch) {
        int size = values.size();
        long[] longs = values.kind() == Kind.LONG ? values.asLongs(scratch).values() : hashesOf(values, scratch);
        for (int row = 0; row < size; row++) {
            hashes[row] = Hashing.of(hashes[row] + (values.isNull(row) ? 0 : longs[row]));
        }
    }

    /** A number hashes alike whether or not its batch has been widened to objects. */
    private static long[] hashesOf(Vector values, Scratch scratch) {
        long[] hashes = scratch.longs(values.size());
        if (values.kind() == Kind.OBJECT) {
            for (int row = 0; row < values.size(); row++) {
                Object value = values.get(row);
                hashes[row] = value instanceof Long number ? number : Objects.hashCode(value);
            }
            return hashes;
        }
        BytesVector entries = values.entries();
        int[] numbers = values.entryNumbers(scratch);
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                hashes[row] = Hashing.of(
                        entries.data(), entries.offsets()[numbers[row]], entries.offsets()[numbers[row] + 1]);
            }
        }
        return hashes;
    }

    private final class Lane implements Execution.Sink {
        final Buffer[] buffers = new Buffer[APART + 1];
        private final KeyReader keyReader;
        private final long blockBytes;
        private final Vector[] columns;
        private final long[] hashes = new long[Batch.CAPACITY];
        private final int[][] rowsOfPart = new int[APART + 1][0];
        private final int[] counts = new int[APART + 1];
        private final Scratch scratch = new Scratch();

        Lane(List<Column> layout, long blockBytes, SpillFile file, Execution execution) {
            this.blockBytes = blockBytes;
            keyReader = new KeyReader(keys, layout, execution);
            columns = new Vector[layout.size()];
            Arrays.setAll(buffers, part -> new Buffer(layout, file));
        }

        @Override
        public void accept(int morsel, Batch batch) {
            assign(keyReader.read(batch), batch.size());
            Arrays.setAll(columns, batch::column);
            for (int part = 0; part <= APART; part++) {
                if (counts[part] > 0) {
                    buffers[part].add(columns, rowsOfPart[part], counts[part], blockBytes, scratch);
                }
            }
        }

        private void assign(Vector[] values, int size) {
            Arrays.fill(hashes, 0, size, Hashing.of(round + 1L));
            long[] present = null;
            for (int key = 0; key < values.length; key++) {
                mixInto(hashes, values[key], scratch);
                present = key < firstNullApart ? null : Bits.both(present, values[key].validity(), size, new Scratch());
            }
            Arrays.fill(counts, 0);
            for (int row = 0; row < size; row++) {
                int part = Bits.isValid(present, row) ? (int) (hashes[row] >>> -BITS) : APART;
                if (counts[part] == rowsOfPart[part].length) {
                    rowsOfPart[part] = Arrays.copyOf(rowsOfPart[part], 2 * counts[part] + 1);
                }
                rowsOfPart[part][counts[part]++] = row;
            }
        }
    }

    /** One part's blocks, and the rows of its next. */
    private static final class Buffer {
        final List<Block> blocks = new ArrayList<>();
        private final VectorBuilder[] builders;
        private final SpillFile file;
        private int size;
        private long bytes;

        Buffer(List<Column> layout, SpillFile file) {
            this.file = file;
            builders = new VectorBuilder[layout.size()];
            Arrays.setAll(builders, i -> VectorBuilder.of(layout.get(i).type().kind(), 0));
        }

        void add(Vector[] columns, int[] rows, int count, long blockBytes, Scratch scratch) {
            if (size + count > Batch.CAPACITY) {
                flush();
            }
            for (int i = 0; i < columns.length; i++) {
                Vector values = columns[i].gather(rows, count, scratch);
                builders[i].appendAll(values);
                bytes += BlockFormat.lengthOf(values);
            }
            size += count;
            if (bytes > blockBytes) {
                flush();
            }
        }

        void flush() {
            if (size > 0) {
                Vector[] columns = new Vector[builders.length];
                Arrays.setAll(columns, i -> builders[i].view());
                blocks.add(file.write(Batch.of(size, columns), columns.length));
                for (VectorBuilder builder : builders) {
                    builder.clear();
                }
                size = 0;
                bytes = 0;
            }
        }
    }
}
