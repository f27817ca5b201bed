package io.colonnade.planner.execute.spill;

import io.colonnade.planner.execute.flow.Copies;
import io.colonnade.planner.execute.flow.Cursor;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.OrderedReader;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Plans;
import io.colonnade.resource.MemoryAccount;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Rows that have been put aside, as an input for the operators that work in memory. It can be opened many times. */
final class SpilledRows extends Operator {
    private static final int BLOCKS_PER_MORSEL = 8;

    final long rowCount;
    private final List<Block> blocks;
    private final long bytes;
    private final boolean numbered;

    SpilledRows(List<Column> layout, List<Block> blocks) {
        this(layout, blocks, false);
    }

    private SpilledRows(List<Column> layout, List<Block> blocks, boolean numbered) {
        super(layout);
        this.blocks = blocks;
        this.numbered = numbered;
        rowCount = blocks.stream().mapToLong(block -> block.rows).sum();
        bytes = blocks.stream().mapToLong(block -> block.bytes).sum();
    }

    /** All of an operator's rows in order. They stay in memory for as long as they take little of it. */
    static SpilledRows of(Operator input, SpillFile file, Execution execution) {
        List<Block> blocks = new ArrayList<>();
        int width = input.outputs().size();
        MemoryAccount held = execution.memory().part();
        readInOrder(input, List.of(), execution, batch -> {
            long length = 0;
            for (int i = 0; i < width; i++) {
                length += BlockFormat.lengthOf(batch.column(i));
            }
            boolean stays = file.length() == 0 && !execution.context().forcesSpilling() && held.tryCharge(length);
            blocks.add(stays ? Block.inMemory(batch.size(), Copies.of(batch, width)) : file.write(batch, width));
        });
        return new SpilledRows(input.outputs(), blocks);
    }

    /** Reads all of an operator's rows, and then lets go of what it holds. */
    static void readInOrder(Operator input, List<KeyFilter> filters, Execution execution, Consumer<Batch> consumer) {
        Execution reading = execution.nested();
        OrderedReader reader =
                new OrderedReader(input.open(reading, filters), input.outputs().size(), reading);
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
            consumer.accept(batch);
        }
        reading.memory().close();
    }

    long workingBytes() {
        return SpillFile.workingBytes(bytes, rowCount);
    }

    SpilledRows followedBy(SpilledRows more) {
        return new SpilledRows(outputs(), Plans.concat(blocks, more.blocks));
    }

    /** The same rows with one more column, which counts them from zero. */
    Operator numbered(Column number) {
        return new SpilledRows(Plans.concat(outputs(), List.of(number)), blocks, true);
    }

    /** The rows in stretches that each need about {@code allowance} bytes of working memory. */
    List<SpilledRows> divided(long allowance) {
        List<SpilledRows> stretches = new ArrayList<>();
        List<Block> stretch = new ArrayList<>();
        long room = allowance;
        for (Block block : blocks) {
            long perRow = SpillFile.workingBytes(block.bytes, block.rows) / block.rows;
            for (int from = 0, count; from < block.rows; from += count) {
                count = (int) Math.max(1, Math.min(block.rows - from, room / perRow));
                stretch.add(block.slice(from, from + count));
                room -= count * perRow;
                if (room < perRow) {
                    stretches.add(new SpilledRows(outputs(), stretch));
                    stretch = new ArrayList<>();
                    room = allowance;
                }
            }
        }
        stretches.add(new SpilledRows(outputs(), stretch));
        return stretches;
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        long[] firstRows = new long[blocks.size() + 1];
        for (int i = 0; i < blocks.size(); i++) {
            firstRows[i + 1] = firstRows[i] + blocks.get(i).rows;
        }
        return new Source() {
            @Override
            public int morselCount() {
                return (blocks.size() + BLOCKS_PER_MORSEL - 1) / BLOCKS_PER_MORSEL;
            }

            @Override
            public Cursor cursor() {
                return new Cursor() {
                    private int next;
                    private int end;

                    @Override
                    public void seek(int morsel) {
                        next = morsel * BLOCKS_PER_MORSEL;
                        end = Math.min(blocks.size(), next + BLOCKS_PER_MORSEL);
                    }

                    @Override
                    public @Nullable Batch next() {
                        execution.checkCancelled();
                        return next == end ? null : batchOf(blocks.get(next), firstRows[next++]);
                    }
                };
            }
        };
    }

    private Batch batchOf(Block block, long firstRow) {
        Vector[] columns = Arrays.copyOf(block.read(), outputs().size());
        if (numbered) {
            columns[columns.length - 1] =
                    ColumnChunk.counting(firstRow, block.rows).read(0, block.rows, new Scratch());
        }
        return Batch.of(block.rows, columns);
    }

    @Override
    public String describe() {
        return "Temporary file";
    }
}
