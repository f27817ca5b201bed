package io.colonnade.storage.table;

import static java.util.Objects.requireNonNull;

import io.colonnade.resource.Cancellation;
import io.colonnade.storage.index.IndexCursor;
import io.colonnade.storage.index.Key;
import io.colonnade.storage.index.KeyEncoder;
import io.colonnade.storage.index.OrderedIndex;
import io.colonnade.storage.transaction.Transaction;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An index over every version of a table's rows that is not dead. It is built when it is first used, so an index that
 * nothing reads costs nothing to keep; for the same reason it can be thrown away if memory runs out while it changes.
 * Used under the latch.
 */
public final class TableIndex {
    private static final int LARGEST_TABLE_TO_INDEX_AT_ONCE = 1 << 18;
    private static final int SCANS_WORTH_A_BUILD = 64;

    final int id;
    /** False while its creation is uncommitted, and once its removal is committed. */
    boolean committed;

    private final Table table;
    private final IndexShape shape;
    private final KeyEncoder encoder;
    private final int width;
    private @Nullable OrderedIndex entries;
    private boolean mayRepeat;
    private @Nullable RisingKeys rising;
    private int timesWanted;

    TableIndex(int id, Table table, IndexShape shape) {
        this.id = id;
        this.table = table;
        this.shape = shape;
        width = shape.columns().length;
        encoder = new KeyEncoder(width, shape.leadingNulls());
    }

    /** Builds the index afresh, and returns the positions of the versions that may repeat an earlier one's key. */
    public List<Long> rebuild() {
        OrderedIndex built = new OrderedIndex();
        List<Long> repeats = new ArrayList<>();
        for (Segment segment : table.segments) {
            for (int row = 0; row < segment.rowCount; row++) {
                Cancellation.poll();
                Key key = segment.isDead(row) ? null : storedKey(segment, row);
                if (key != null && built.add(key) && shape.unique()) {
                    repeats.add(segment.position(row));
                }
            }
        }
        entries = built;
        rising = null;
        table.memory.noteAdded(footprint());
        return repeats;
    }

    /** Whether the stored keys are known to be distinct without the index, which then need not be built. */
    public boolean hasRisingKeys() {
        if (entries == null && rising == null) {
            rising = new RisingKeys(table, shape);
        }
        return rising != null && rising.isUnbroken();
    }

    /** The same, counting in some rows that are about to be stored. */
    public boolean keepsRising(Vector[] rows, int count) {
        if (hasRisingKeys()) {
            requireNonNull(rising).add(rows, count);
        }
        return hasRisingKeys();
    }

    /** For a reader that could scan instead. Building a large index pays only once it has been wanted many times. */
    public boolean isWorthUsing() {
        return entries != null
                || table.estimatedRows() <= LARGEST_TABLE_TO_INDEX_AT_ONCE
                || ++timesWanted > SCANS_WORTH_A_BUILD;
    }

    private OrderedIndex built() {
        if (entries == null) {
            rebuild();
        }
        return requireNonNull(entries);
    }

    /** False if the row that was inserted last is known to be the only version with its key. */
    public boolean lastInsertMayRepeat() {
        return mayRepeat;
    }

    /** The place just before, or just after, the entries that start with {@code count} given physical values. */
    public Key bound(@Nullable Object[] physical, int count, boolean after) {
        return encode(physical, count, after ? KeyEncoder.AFTER : KeyEncoder.BEFORE);
    }

    /** From the {@link #bound} before some values to the one after them. */
    public Key endOf(Key start, int count) {
        return encoder.endOf(start, count);
    }

    /** Every version between two bounds, visible or not. */
    public IndexCursor versions(Key low, Key high, boolean descending) {
        return new IndexCursor(built(), low, high, descending);
    }

    /** Every version that has the whole key, newest first. */
    public IndexCursor versions(@Nullable Object[] key) {
        Key high = bound(key, width, true);
        return versions(high.at(KeyEncoder.BEFORE), high, true);
    }

    /** Tells a serializable transaction that its work depends on the rows between two bounds. */
    public void noteRead(Transaction reader, Key low, Key high) {
        reader.noteRead(new Transaction.Read() {
            @Override
            public boolean isStale(Transaction transaction) {
                for (IndexCursor cursor = versions(low, high, false); cursor.next(); ) {
                    if (table.history.changedAfterSnapshot(transaction, cursor.position())) {
                        return true;
                    }
                }
                return !committed && table.isStale(transaction);
            }
        });
    }

    TableIndex fork(Table owner) {
        TableIndex fork = new TableIndex(id, owner, shape);
        fork.entries = built().fork();
        fork.committed = true;
        return fork;
    }

    long footprint() {
        return entries == null ? 0 : entries.footprint();
    }

    boolean isBuilt() {
        return entries != null;
    }

    void add(@Nullable Object[] row, long position) {
        mayRepeat = entries == null;
        if (entries == null || (shape.filterColumn() != IndexShape.ALL_ROWS && !isTrue(row[shape.filterColumn()]))) {
            return;
        }
        @Nullable Object[] key = new Object[width];
        for (int i = 0; i < width; i++) {
            key[i] = row[shape.columns()[i]];
        }
        Key entry = entry(key, position);
        mayRepeat = entry != null && entries.add(entry);
    }

    void remove(Segment segment, int row) {
        if (entries != null) {
            Key key = storedKey(segment, row);
            if (key != null) {
                entries.remove(key);
            }
        }
    }

    void discard() {
        entries = null;
    }

    void renumber(LongUnaryOperator move) {
        if (entries != null) {
            entries.renumber(move);
        }
    }

    private @Nullable Key storedKey(Segment segment, int row) {
        if (shape.filterColumn() != IndexShape.ALL_ROWS && !isTrue(segment.value(shape.filterColumn(), row))) {
            return null;
        }
        @Nullable Object[] key = new Object[width];
        for (int i = 0; i < width; i++) {
            key[i] = segment.value(shape.columns()[i], row);
        }
        return entry(key, segment.position(row));
    }

    private @Nullable Key entry(@Nullable Object[] key, long position) {
        return key[0] == null && !shape.leadingNulls() ? null : encode(key, width, position);
    }

    private Key encode(@Nullable Object[] physical, int count, long position) {
        @Nullable Object[] formed = physical;
        for (int i = 0; i < count; i++) {
            IndexShape.KeyForm form = shape.forms()[i];
            Object value = physical[i];
            if (form != null && value != null) {
                formed = formed == physical ? physical.clone() : formed;
                formed[i] = form.key(value);
            }
        }
        return encoder.encode(formed, count, position);
    }

    private static boolean isTrue(@Nullable Object physical) {
        return physical instanceof Long flag && flag == 1;
    }
}
