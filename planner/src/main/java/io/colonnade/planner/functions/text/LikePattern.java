package io.colonnade.planner.functions.text;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Scratch;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A LIKE pattern, as the pieces between its percent signs. Each piece has a fixed number of characters, so taking the
 * earliest match of each is always right and nothing is tried twice.
 */
final class LikePattern implements Kernel.BytesToLong {
    /** Stands for an underscore. UTF-8 never holds this byte. */
    private static final byte ANY_CHARACTER = (byte) 0xFF;

    private static final int SHORTEST_RARE_PIECE = 3;

    private final byte[] prefix;
    private final byte[][] middle;
    private final byte @Nullable [] suffix;
    private final boolean literal;

    LikePattern(byte[] pattern) {
        List<byte[]> pieces = new ArrayList<>();
        ByteArrayOutputStream piece = new ByteArrayOutputStream();
        boolean underscores = false;
        int at = 0;
        while (at < pattern.length) {
            byte next = pattern[at++];
            if (next == '%') {
                if (pieces.isEmpty() || piece.size() > 0) {
                    pieces.add(piece.toByteArray());
                }
                piece.reset();
            } else if (next != '\\') {
                underscores |= next == '_';
                piece.write(next == '_' ? ANY_CHARACTER : next);
            } else if (at < pattern.length) {
                piece.write(pattern[at++]);
            } else {
                throw new SqlError(SqlState.INVALID_ESCAPE_SEQUENCE, "LIKE pattern must not end with escape character");
            }
        }
        prefix = pieces.isEmpty() ? piece.toByteArray() : pieces.get(0);
        suffix = pieces.isEmpty() ? null : piece.toByteArray();
        middle = pieces.subList(Math.min(1, pieces.size()), pieces.size()).toArray(new byte[0][]);
        literal = !underscores;
    }

    @Override
    public long apply(byte[] data, int from, int to) {
        int at = match(data, from, to, prefix);
        if (suffix == null || at < 0) {
            return at == to ? 1 : 0;
        }
        int end = literal ? to - suffix.length : startOfLast(data, at, to, suffix);
        if (end < at || match(data, end, to, suffix) < 0) {
            return 0;
        }
        for (byte[] piece : middle) {
            at = find(data, at, end, piece);
            if (at < 0) {
                return 0;
            }
        }
        return 1;
    }
    /** Searches all rows' bytes in one go for the longest inner piece, and tries only the rows in which it starts. */
    @Override
    public boolean applyToAll(BytesVector text, long[] out, Scratch scratch) {
        byte[] needle = {};
        for (byte[] piece : middle) {
            needle = piece.length > needle.length ? piece : needle;
        }
        if (!literal || needle.length < SHORTEST_RARE_PIECE) {
            return false;
        }
        byte[] data = text.data();
        int[] offsets = text.offsets();
        int end = offsets[text.size()];
        Arrays.fill(out, 0, text.size(), 0);
        int row = 0;
        for (int at = Utf8.indexOf(data, 0, end, needle);
                at >= 0;
                at = Utf8.indexOf(data, offsets[++row], end, needle)) {
            while (offsets[row + 1] <= at) {
                row++;
            }
            out[row] = apply(data, offsets[row], offsets[row + 1]);
        }
        return true;
    }

    /** Where the piece ends if it stands at {@code from}; otherwise -1. */
    private int match(byte[] data, int from, int to, byte[] piece) {
        if (literal) {
            return to - from >= piece.length && Utf8.matchesAt(data, from, piece) ? from + piece.length : -1;
        }
        int at = from;
        for (byte wanted : piece) {
            if (at == to || (wanted != ANY_CHARACTER && wanted != data[at])) {
                Utf8.noteMismatch(at - from);
                return -1;
            }
            at = wanted == ANY_CHARACTER ? Utf8.skip(data, at, to, 1) : at + 1;
        }
        return at;
    }
    /** Where the earliest match of the piece ends, or -1. */
    private int find(byte[] data, int from, int to, byte[] piece) {
        if (literal) {
            int start = Utf8.indexOf(data, from, to, piece);
            return start < 0 ? -1 : start + piece.length;
        }
        for (int start = from; start < to; start = Utf8.skip(data, start, to, 1)) {
            int end = match(data, start, to, piece);
            if (end >= 0) {
                return end;
            }
        }
        return -1;
    }
    /** Where a piece must start to end with the text; before {@code from} if there is no room. */
    private static int startOfLast(byte[] data, int from, int to, byte[] piece) {
        int at = to;
        for (long left = Utf8.length(piece, 0, piece.length); left > 0 && at >= from; left--) {
            do {
                at--;
            } while (at >= from && Utf8.continues(data[at]));
        }
        return at;
    }
}
