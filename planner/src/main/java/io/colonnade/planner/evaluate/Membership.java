package io.colonnade.planner.evaluate;

import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongBitmap;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.SymbolTable;
import io.colonnade.storage.vector.Vector;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** IN over a list of constants. A value that is not found is UNKNOWN if the list holds a NULL. */
final class Membership extends Evaluator {
    private static final int ROWS_PER_MEMBER = 16;
    private static final int MOST_EXTRA_MEMBERS = 1 << 13;

    private final Evaluator key;
    private final boolean listHasNull;
    private final Set<Object> numbers = new HashSet<>();
    private final SymbolTable strings = new SymbolTable();
    private final long[] sortedLongs;
    private @Nullable LongBitmap bitmap;
    private long rowsSeen;
    private final Scratch keyScratch = new Scratch();
    private final Scratch result = new Scratch();

    /** {@code members} are physical values of the key's plain type. */
    Membership(Evaluator key, List<@Nullable Object> members) {
        this.key = key;
        this.listHasNull = members.contains(null);
        long[] longs = new long[members.size()];
        int count = 0;
        for (Object member : members) {
            if (member instanceof byte[] bytes) {
                strings.intern(bytes, 0, bytes.length);
            } else if (member != null && numbers.add(member) && member instanceof Long number) {
                longs[count++] = number;
            }
        }
        sortedLongs = Arrays.copyOf(longs, count);
        Arrays.sort(sortedLongs);
    }

    @Override
    Vector compute(Batch batch) {
        int size = batch.size();
        Vector keys = key.evaluate(batch);
        int[] rows = result.ints(size);
        int found = find(keys, rows);
        long[] validity = keys.validity();
        if (listHasNull) {
            validity = result.bits(size);
            Arrays.fill(validity, 0);
            for (int i = 0; i < found; i++) {
                Bits.set(validity, rows[i]);
            }
        }
        return truthAt(rows, found, size, validity, result);
    }

    @Override
    int findTrue(Batch batch, int[] rows) {
        return find(key.evaluate(batch), rows);
    }

    /** The more rows have come, the wider a range is worth a bitmap. */
    private void considerBitmap(int rows) {
        rowsSeen += rows - 1;
        int count = sortedLongs.length;
        if (count > 0
                && LongBitmap.suits(
                        sortedLongs[0],
                        sortedLongs[count - 1],
                        count + Math.min(rowsSeen / ROWS_PER_MEMBER, MOST_EXTRA_MEMBERS))) {
            bitmap = new LongBitmap(sortedLongs[0], sortedLongs[count - 1]);
            for (long member : sortedLongs) {
                bitmap.add(member);
            }
        }
    }

    private int find(Vector keys, int[] rows) {
        if (bitmap == null) {
            considerBitmap(keys.size());
        }
        if (bitmap != null && keys.kind() == Kind.LONG) {
            return bitmap.select(keys.asLongs(keyScratch), rows);
        }
        BytesVector entries = keys.kind() == Kind.BYTES ? keys.entries() : null;
        int found = 0;
        for (int row = 0; row < keys.size(); row++) {
            if (keys.isNull(row)) {
                continue;
            }
            boolean member;
            if (entries != null) {
                int entry = keys.entryOf(row);
                member = strings.find(entries.data(), entries.offsets()[entry], entries.offsets()[entry + 1])
                        != SymbolTable.ABSENT;
            } else {
                member = keys.kind() == Kind.LONG
                        ? Arrays.binarySearch(sortedLongs, keys.getLong(row)) >= 0
                        : numbers.contains(keys.get(row));
            }
            if (member) {
                rows[found++] = row;
            }
        }
        return found;
    }
}
