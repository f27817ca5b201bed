package io.colonnade.storage.encoding;

import static java.util.Objects.requireNonNull;

import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.SymbolTable;
import org.jspecify.annotations.Nullable;

/** Numbers one column's repetitive text. One thread at a time adds symbols, and any may read their {@link Dictionary}. */
final class ColumnSymbols {
    private static final int FEW = 1 << 12;
    private static final int MOST = 1 << 22;
    private static final long MOST_BYTES = 1L << 28;

    private final boolean ownsInherited;
    private volatile @Nullable Dictionary published;
    // Made when text is first added. Until then there are only the inherited symbols.
    private @Nullable SymbolTable table;

    /** @param ownsInherited false for a fork, which must leave its origin's dictionary alone */
    ColumnSymbols(@Nullable Dictionary inherited, boolean ownsInherited) {
        published = inherited;
        this.ownsInherited = ownsInherited;
    }

    @Nullable
    Dictionary dictionary() {
        return published;
    }

    int count() {
        Dictionary dictionary = published;
        return dictionary == null ? 0 : dictionary.latest().size();
    }

    long footprint() {
        Dictionary dictionary = published;
        return dictionary == null ? 0 : dictionary.footprint();
    }

    boolean hasRoomFor(BytesVector entries) {
        return count() <= MOST && Math.max(footprint(), entries.offsets()[entries.size()]) <= MOST_BYTES;
    }

    /** The entries' codes, if the symbols are few and no entry is new; otherwise null. */
    long @Nullable [] knownCodes(BytesVector entries) {
        return table == null || table.size() > FEW ? null : new SymbolFinder(table).codesOf(entries);
    }

    /** Turns the entries' hashes into their codes, in place, and publishes any new symbols. */
    long[] intern(BytesVector entries, long[] hashes) {
        SymbolTable symbols = table == null ? startTable() : table;
        for (int entry = 0; entry < hashes.length; entry++) {
            if (!entries.isNull(entry)) {
                hashes[entry] = symbols.intern(
                        hashes[entry], entries.data(), entries.offsets()[entry], entries.offsets()[entry + 1]);
            }
        }
        Dictionary dictionary = requireNonNull(published);
        if (dictionary.latest().size() != symbols.size()) {
            dictionary.publish(symbols.symbols());
        }
        return hashes;
    }

    private SymbolTable startTable() {
        SymbolTable own = new SymbolTable();
        Dictionary origin = published;
        if (origin != null) {
            own.internAll(origin.latest());
        }
        published = origin != null && ownsInherited ? origin : new Dictionary(own.symbols());
        table = own;
        return own;
    }
}
