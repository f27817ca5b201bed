package io.colonnade.storage.table;

import io.colonnade.error.SqlError;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.encoding.Excerpt;
import io.colonnade.storage.transaction.Coordinator;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a table's segments without their dead rows, and merges small ones. Rows keep their order, so each index is
 * put right by one walk. It runs when a fixed share of the table is dead, which keeps the cost per change constant.
 */
final class Compactor implements Coordinator.Upkeep {
    private static final int FEWEST_DEAD_ROWS = 64;
    private static final int FEWEST_DEAD_BYTES = 1 << 18;
    private static final int DEAD_SHARE = 5;
    // Packing such a table again holds the latch for a long time, so it waits until half its rows are dead.
    private static final int LARGE_TABLE_ROWS = 1 << 18;
    private static final int SPARE_SEGMENTS = 8;
    private static final int SIZE_RATIO = 4;
    private static final long MOST_MERGED_BYTES = 1L << 28;

    private final Table table;
    private boolean scheduled;

    // What the last run had to leave, because transactions were using it.
    private long deadRowsLeft;
    private int segmentsLeft;

    Compactor(Table table) {
        this.table = table;
    }

    void scheduleIfDue() {
        if (!scheduled && (isWasteful() || isFragmented())) {
            scheduled = true;
            table.coordinator.schedule(this);
        }
    }

    private boolean isWasteful() {
        long newlyDead = table.deadRows - deadRowsLeft;
        return (newlyDead >= Math.min(FEWEST_DEAD_ROWS, table.segmentRows)
                        || newlyDead * table.memory.bytesPerRow() >= FEWEST_DEAD_BYTES)
                && newlyDead * (table.storedRows > LARGE_TABLE_ROWS ? 1 : DEAD_SHARE) >= table.estimatedRows();
    }

    private boolean isFragmented() {
        int excess = table.segments.size() - SPARE_SEGMENTS;
        return excess > segmentsLeft && excess > 2 * (table.storedRows / table.segmentRows);
    }

    @Override
    public void tidy() {
        scheduled = false;
        try {
            compact();
            table.memory.noteRewritten();
        } catch (OutOfMemoryError | SqlError e) {
            // Memory ran out or a column could not be read. The commit that this follows stands.
            // The segments are as they were, but an index may be half renumbered.
            table.discardIndexes();
            deadRowsLeft = table.deadRows;
        }
    }

    private void compact() {
        boolean everything = table.packer.isOutdated();
        if (everything) {
            table.packer.startGeneration();
        }
        List<Segment> old = table.segments;
        List<Segment> result = new ArrayList<>();
        Moves moves = new Moves(old);
        for (int start = 0, end; start < old.size(); start = end) {
            end = endOfGroup(old, start);
            Segment first = old.get(start);
            boolean worthwhile = everything || end - start > 1 || isWorn(first);
            Segment kept = first.isMovable() && worthwhile ? merge(old, start, end, moves, !everything) : first;
            if (kept.rowCount > 0) {
                result.add(kept);
            }
        }
        for (TableIndex index : table.indexes) {
            index.renumber(moves);
        }
        if (table.durable) {
            table.replacedSegments = withReplaced(table.replacedSegments, old, result);
        }
        table.segments = result;
        table.storedRows = 0;
        table.deadRows = 0;
        for (Segment segment : result) {
            table.storedRows += segment.rowCount;
            table.deadRows += segment.deadCount;
        }
        deadRowsLeft = table.deadRows;
        segmentsLeft = result.size();
        Segment tail = table.openTail();
        if (tail != null && tail.deadCount > Math.max(tail.liveCount(), Packer.FEWEST_ROWS)) {
            // Overlapping transactions never leave a tail alone. Once closed it settles, and the next run takes it.
            tail.close();
        }
    }

    private static Set<Long> withReplaced(Set<Long> earlier, List<Segment> before, List<Segment> after) {
        Set<Segment> kept = new HashSet<>(after);
        Set<Long> numbers = new TreeSet<>(earlier);
        for (Segment segment : before) {
            if (!kept.contains(segment)) {
                numbers.add(segment.number);
            }
        }
        return numbers;
    }

    private static boolean isWorn(Segment segment) {
        return segment.deadCount * 4L * DEAD_SHARE > segment.rowCount;
    }

    /** The end of the segments to merge. A sound one is not rewritten for the sake of much smaller neighbours. */
    private int endOfGroup(List<Segment> segments, int start) {
        if (segments.get(start).liveCount() == 0) {
            return start + 1;
        }
        int end = start;
        long rows = 0;
        long bytes = 0;
        for (; end < segments.size() && segments.get(end).isMovable(); end++) {
            Segment next = segments.get(end);
            bytes += next.stored != null && !next.isOpen() ? next.stored.bytes() : next.footprint();
            if (rows + next.liveCount() > table.segmentRows || bytes > MOST_MERGED_BYTES) {
                break;
            }
            rows += next.liveCount();
        }
        Segment first = segments.get(start);
        return !isWorn(first) && first.liveCount() > SIZE_RATIO * (rows - first.liveCount())
                ? start + 1
                : Math.max(end, start + 1);
    }

    private Segment merge(List<Segment> segments, int start, int end, Moves moves, boolean keepsForms) {
        Segment first = segments.get(start);
        List<Packer.Part> parts = new ArrayList<>();
        int total = 0;
        for (int i = start; i < end; i++) {
            Segment segment = segments.get(i);
            int[] rows = new int[segment.liveCount()];
            int[] ranks = new int[rows.length == 0 ? 1 : segment.rowCount + 1];
            int count = 0;
            for (int row = 0; row < ranks.length - 1; row++) {
                if (!segment.isDead(row)) {
                    rows[count++] = row;
                }
                ranks[row + 1] = count;
            }
            moves.set(i, first.position(total), ranks);
            if (count > 0) {
                parts.add(new Packer.Part(segment, rows));
            }
            total += count;
        }
        // Rows that small statements keep changing would only have to be packed again.
        boolean staysOpen =
                end == segments.size() && (total < table.packer.fewestRows() || !table.packer.wasLastWrittenInBulk());
        Segment merged;
        if (staysOpen || total == 0) {
            VectorBuilder[] builders = table.newBuilders(total + total / 4 + FEWEST_DEAD_ROWS);
            for (int column = 0; column < builders.length; column++) {
                Excerpt.appendAll(Packer.Part.column(parts, column), builders[column]);
            }
            merged = new Segment(first.number, builders, total);
        } else {
            ColumnChunk[] chunks = table.packer.join(parts, new Vector[table.kinds.length], total, keepsForms);
            merged = new Segment(first.number, table.packer.pack(chunks, total), total);
        }
        merged.mergedRows = total;
        return merged;
    }

    /** Old positions to new. A position that holds no live row, as an index's branch may have, maps in order too. */
    private static final class Moves implements LongUnaryOperator {
        private final long[] numbers;
        private final long[] bases;
        private final int[] @Nullable [] ranks;

        Moves(List<Segment> segments) {
            numbers = new long[segments.size()];
            bases = new long[numbers.length];
            ranks = new int[numbers.length][];
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = segments.get(i).number;
            }
        }

        void set(int segment, long base, int[] liveRowsBefore) {
            bases[segment] = base;
            ranks[segment] = liveRowsBefore;
        }

        @Override
        public long applyAsLong(long position) {
            int found = Arrays.binarySearch(numbers, position >>> Segment.ROW_BITS);
            int segment = found >= 0 ? found : -found - 2;
            int[] before = segment < 0 ? null : ranks[segment];
            if (before == null) {
                return position;
            }
            int last = before.length - 1;
            return bases[segment] + before[found >= 0 ? Math.min(Segment.rowOf(position), last) : last];
        }
    }
}
