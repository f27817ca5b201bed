package io.colonnade.planner.keyed;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.index.IndexCursor;
import io.colonnade.storage.index.Key;
import io.colonnade.storage.table.SegmentView;
import io.colonnade.storage.table.Table;
import io.colonnade.storage.table.TableIndex;
import io.colonnade.storage.transaction.Isolation;
import io.colonnade.storage.transaction.Transaction;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongBuilder;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the positions of a table's rows along an {@link AccessPath}, and fetches their columns. Used under the latch. */
final class RowFinder {
    /** The position of the NULLs that an outer join adds. */
    static final long NO_ROW = -1;

    private static final int LARGEST_SCANNED_TABLE = 256;

    private final TableDefinition definition;
    private final AccessPath path;
    private final StorageContext context;
    private final RowExpression[] equalities;
    private final RowExpression[] choices;
    private final @Nullable RowExpression low;
    private final @Nullable RowExpression high;
    private final boolean unique;
    private final int[] ordinals;
    private final Kind[] kinds;
    private @Nullable Table table;
    private @Nullable TableIndex index;

    RowFinder(Plan.Scan scan, AccessPath path, List<Column> known, List<Column> fetched, StorageContext context) {
        this.definition = (TableDefinition) scan.relation();
        this.path = path;
        this.context = context;
        equalities = new RowExpression[path.equalities.size()];
        for (int i = 0; i < equalities.length; i++) {
            equalities[i] = keyValue(path.equalities.get(i), i, known);
        }
        choices = new RowExpression[path.choices.size()];
        for (int i = 0; i < choices.length; i++) {
            choices[i] = keyValue(path.choices.get(i), equalities.length, known);
        }
        low = path.low == null ? null : RowExpression.compile(path.low.value(), known, context);
        high = path.high == null ? null : RowExpression.compile(path.high.value(), known, context);
        unique = path.isUniqueMatch();
        ordinals = new int[fetched.size()];
        kinds = new Kind[ordinals.length];
        for (int i = 0; i < ordinals.length; i++) {
            ordinals[i] = scan.ordinals().get(scan.outputs().indexOf(fetched.get(i)));
            kinds[i] = fetched.get(i).type().kind();
        }
    }

    /** Whether it is worth reading row by row without an index. */
    static boolean isSmall(Table table) {
        return table.estimatedRows() <= LARGEST_SCANNED_TABLE;
    }

    /** Whether the table, as large as it now is, should be read this way. */
    boolean isSuitable() {
        if (table == null) {
            table = context.storage(definition.id());
            index = path.index == null ? null : table.index(path.index.id());
        }
        if (index == null || path.index == null) {
            return isSmall(table);
        }
        return index.isWorthUsing();
    }

    /** Adds the visible rows that match the known values, until there are {@code most}. */
    void find(@Nullable Object[] known, int knownRow, Matches matches, int most) {
        Table rows = requireNonNull(table);
        Transaction reader = context.transaction();
        if (index == null) {
            for (long position : rows.visiblePositions(reader)) {
                if (matches.count < most) {
                    matches.add(knownRow, position);
                }
            }
            return;
        }
        int width = equalities.length;
        @Nullable Object[] key = new Object[width + 1];
        for (int i = 0; i < width; i++) {
            key[i] = equalities[i].evaluate(known);
            if (key[i] == null) {
                return;
            }
        }
        if (choices.length == 0) {
            Key from = bound(index, key, low, path.low != null && !path.low.inclusive(), known);
            Key to = unique && from != null
                    ? index.endOf(from, width)
                    : bound(index, key, high, path.high == null || path.high.inclusive(), known);
            if (from != null && to != null) {
                findBetween(index, from, to, knownRow, matches, most);
            }
            return;
        }
        List<Key> starts = new ArrayList<>();
        for (RowExpression choice : choices) {
            Key from = bound(index, key, choice, false, known);
            if (from != null) {
                starts.add(from);
            }
        }
        Collections.sort(starts);
        for (int i = 0; i < starts.size(); i++) {
            if (i == 0 || starts.get(i).compareTo(starts.get(i - 1)) != 0) {
                findBetween(index, starts.get(i), index.endOf(starts.get(i), width + 1), knownRow, matches, most);
            }
        }
    }

    private void findBetween(TableIndex index, Key from, Key to, int knownRow, Matches matches, int most) {
        Table rows = requireNonNull(table);
        Transaction reader = context.transaction();
        if (reader.tracksReads()) {
            index.noteRead(reader, from, to);
        }
        // A unique key's visible version is nearly always its newest.
        for (IndexCursor cursor = index.versions(from, to, unique || path.descending);
                matches.count < most && cursor.next(); ) {
            if (rows.isVisible(reader, cursor.position())) {
                matches.add(knownRow, cursor.position());
                if (unique && reader.isolation() == Isolation.READ_COMMITTED) {
                    return;
                }
            }
        }
    }

    /** Puts a vector for each fetched column into {@code into}, from {@code first} on. */
    void fetch(Matches matches, Vector[] into, int first) {
        int count = matches.count;
        long[] positions = matches.positions;
        int[] rows = new int[count];
        long last = NO_ROW;
        boolean together = true;
        for (int i = 0; i < count; i++) {
            rows[i] = Table.rowInChunk(positions[i]);
            together &= positions[i] != NO_ROW && positions[i] - rows[i] == positions[0] - rows[0];
            last = Math.max(last, positions[i]);
        }
        ColumnChunk[] chunks = together && count > 0 ? requireNonNull(table).chunksAt(last) : null;
        for (int c = 0; c < ordinals.length; c++) {
            into[first + c] = chunks != null && ordinals[c] != SegmentView.ROW_POSITION
                    ? chunks[ordinals[c]].gather(rows, count, new Scratch())
                    : fetchScattered(c, positions, count);
        }
    }

    void explain(List<String> indexNames) {
        if (path.index != null) {
            indexNames.add(path.index.name());
        }
    }

    private Vector fetchScattered(int column, long[] positions, int count) {
        VectorBuilder values = VectorBuilder.of(kinds[column], count);
        for (int i = 0; i < count; i++) {
            if (positions[i] == NO_ROW) {
                values.appendNull();
            } else if (ordinals[column] == SegmentView.ROW_POSITION) {
                ((LongBuilder) values).appendLong(positions[i]);
            } else {
                values.append(requireNonNull(table).value(positions[i], ordinals[column]));
            }
        }
        return values.view();
    }

    /** A value as the key's column holds it; NULL if that cannot hold it. */
    private RowExpression keyValue(Expr value, int keyColumn, List<Column> known) {
        RowExpression given = RowExpression.compile(value, known, context);
        SqlType from = value.type();
        SqlType to = definition
                .column(requireNonNull(path.index).columns().get(keyColumn))
                .type();
        return !ExactNumbers.differ(from, to)
                ? given
                : new RowExpression() {
                    @Override
                    public @Nullable Object evaluate(@Nullable Object[] row) {
                        Object physical = given.evaluate(row);
                        return physical == null ? null : ExactNumbers.convert(physical, from, to);
                    }
                };
    }

    /** Null if the limit is NULL, which no row passes. */
    private @Nullable Key bound(
            TableIndex in,
            @Nullable Object[] key,
            @Nullable RowExpression limit,
            boolean after,
            @Nullable Object[] known) {
        int width = equalities.length;
        if (limit == null) {
            return in.bound(key, width, after);
        }
        key[width] = limit.evaluate(known);
        return key[width] == null ? null : in.bound(key, width + 1, after);
    }
}
