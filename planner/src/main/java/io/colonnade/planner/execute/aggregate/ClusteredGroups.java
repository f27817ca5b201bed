package io.colonnade.planner.execute.aggregate;

import io.colonnade.planner.execute.flow.Concatenation;
import io.colonnade.planner.execute.flow.Cursor;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.plan.Column;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongRange;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Groups rows that are stored roughly in the order of one of the keys, as the lines of orders are. Each segment gets a
 * small table of its own, and only groups that lie where two segments' ranges overlap need merging.
 */
final class ClusteredGroups {
    private static final int FEWEST_PIECES_PER_THREAD = 4;
    private static final double MOST_OVERLAP = 1.0 / 8;

    private final Grouping grouping;
    private final Source source;
    private final Column key;
    private final List<Piece> pieces;

    /** The morsels from {@code first} up to {@code end}, whose keys lie from {@code low} to {@code high}. */
    private record Piece(int first, int end, long low, long high) {
        /** The share of this piece's range that the other's covers too. */
        double overlapWith(Piece other) {
            long from = Math.max(low, other.low);
            long to = Math.min(high, other.high);
            return from > to ? 0 : ((double) to - from + 1) / ((double) high - low + 1);
        }
    }

    /** Some groups of a piece, which an earlier piece may have too. */
    private record Border(int earlier, int[] groups) {}

    private ClusteredGroups(Grouping grouping, Source source, Column key, List<Piece> pieces) {
        this.grouping = grouping;
        this.source = source;
        this.key = key;
        this.pieces = pieces;
    }

    /** Null unless the segments' statistics show such an order. */
    static @Nullable ClusteredGroups of(Grouping grouping, Source source, int threads) {
        for (Column key : grouping.identifying()) {
            List<Piece> pieces = key.type().isPlain() ? piecesOf(source, key) : List.of();
            if (pieces.size() >= FEWEST_PIECES_PER_THREAD * threads && areMostlyApart(pieces)) {
                return new ClusteredGroups(grouping, source, key, pieces);
            }
        }
        return null;
    }

    private static List<Piece> piecesOf(Source source, Column key) {
        List<Piece> pieces = new ArrayList<>();
        for (int first = 0, end; first < source.morselCount(); first = end) {
            ColumnChunk chunk = source.storedChunk(first, key);
            if (chunk == null
                    || chunk.kind() != Kind.LONG
                    || chunk.validity() != null
                    || source.phaseEnd(first) < source.morselCount()) {
                return List.of();
            }
            end = first + 1;
            while (end < source.morselCount() && source.storedChunk(end, key) == chunk) {
                end++;
            }
            pieces.add(new Piece(first, end, chunk.minimum(), chunk.maximum()));
        }
        return pieces;
    }

    private static boolean areMostlyApart(List<Piece> pieces) {
        double allowance = MOST_OVERLAP * pieces.size();
        for (int later = 1; later < pieces.size() && allowance >= 0; later++) {
            Cancellation.poll();
            for (Piece earlier : pieces.subList(0, later)) {
                allowance -= pieces.get(later).overlapWith(earlier);
            }
        }
        return allowance >= 0;
    }

    int tableCount() {
        return pieces.size();
    }

    Source run(List<Column> layout, Execution execution) {
        Groups[] tables = new Groups[pieces.size()];
        Border[][] borders = new Border[tables.length][];
        AtomicInteger next = new AtomicInteger();
        execution.inParallel(execution.threads(), thread -> {
            Cursor cursor = source.cursor();
            try {
                for (int piece = next.getAndIncrement(); piece < tables.length; piece = next.getAndIncrement()) {
                    tables[piece] = new Groups(grouping, layout, grouping.expectedGroups() / tables.length, execution);
                    fill(tables[piece], pieces.get(piece), cursor);
                    borders[piece] = bordersOf(piece, tables[piece]);
                }
            } finally {
                // After a failure the other threads stop too.
                next.set(tables.length);
            }
        });
        List<Source> results = new ArrayList<>();
        for (int piece = 0; piece < tables.length; piece++) {
            for (Border border : borders[piece]) {
                tables[piece].handOver(border.groups, tables[border.earlier]);
            }
            results.add(tables[piece].remainingGroups(execution));
        }
        return new Concatenation(results, false);
    }

    private static void fill(Groups table, Piece piece, Cursor cursor) {
        for (int morsel = piece.first; morsel < piece.end; morsel++) {
            cursor.seek(morsel);
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                table.accept(morsel, batch);
            }
        }
        table.finish();
    }

    private Border[] bordersOf(int piece, Groups table) {
        if (table.size() == 0) {
            return new Border[0];
        }
        List<Border> borders = new ArrayList<>();
        LongVector keys = table.column(grouping.keys().indexOf(key)).asLongs(new Scratch());
        int[] groups = new int[keys.size()];
        for (int earlier = 0; earlier < piece; earlier++) {
            Piece other = pieces.get(earlier);
            if (pieces.get(piece).overlapWith(other) > 0) {
                int count = LongRange.between(other.low, other.high).select(keys, groups);
                borders.add(new Border(earlier, Arrays.copyOf(groups, count)));
            }
        }
        return borders.toArray(new Border[0]);
    }
}
