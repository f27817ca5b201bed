package io.colonnade.planner.execute.flow;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesBuilder;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.DictionaryVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lasting copies of borrowed vectors. Coded text stays coded wherever its dictionary lasts. */
public final class Copies {
    private Copies() {}

    public static Vector[] of(Batch batch, int columnCount) {
        Vector[] copies = new Vector[columnCount];
        for (int column = 0; column < columnCount; column++) {
            copies[column] = batch.column(column).copy();
        }
        return copies;
    }

    public static long footprint(Vector[] vectors) {
        long bytes = 0;
        for (Vector vector : vectors) {
            bytes += vector.footprint();
        }
        return bytes;
    }

    /** One flat or coded vector of all the pieces' rows. */
    public static Vector concatenate(Kind kind, List<Vector> pieces) {
        long rows = 0;
        for (Vector piece : pieces) {
            rows += piece.size();
        }
        if (rows >= 1 << 30) {
            throw new SqlError(SqlState.PROGRAM_LIMIT_EXCEEDED, "an intermediate result has more than 2^30 rows");
        }
        BytesVector dictionary = kind == Kind.BYTES ? commonDictionary(pieces) : null;
        if (dictionary != null) {
            return concatenateCodes(dictionary, pieces, (int) rows);
        }
        VectorBuilder builder = kind == Kind.BYTES
                ? new BytesBuilder((int) rows, textLength(pieces))
                : VectorBuilder.of(kind, (int) rows);
        for (Vector piece : pieces) {
            builder.appendAll(piece);
        }
        return builder.view();
    }

    private static @Nullable BytesVector commonDictionary(List<Vector> pieces) {
        BytesVector longest = null;
        for (Vector piece : pieces) {
            if (piece instanceof DictionaryVector coded && coded.isLasting()) {
                if (longest != null && longest.offsets() != coded.entries().offsets()) {
                    return null;
                }
                longest = longest == null || coded.entries().size() > longest.size() ? coded.entries() : longest;
            } else if (!(piece instanceof ConstantVector constant && constant.value() == null)) {
                return null;
            }
        }
        return longest;
    }

    private static Vector concatenateCodes(BytesVector dictionary, List<Vector> pieces, int rows) {
        int[] codes = new int[rows];
        long[] validity = null;
        int start = 0;
        for (Vector piece : pieces) {
            if (piece instanceof DictionaryVector coded) {
                System.arraycopy(coded.codes(), 0, codes, start, piece.size());
            }
            for (int row = 0; piece.validity() != null && row < piece.size(); row++) {
                if (piece.isNull(row)) {
                    if (validity == null) {
                        validity = new long[Bits.words(rows)];
                        Arrays.fill(validity, -1L);
                    }
                    Bits.clear(validity, start + row);
                }
            }
            start += piece.size();
        }
        return new DictionaryVector(dictionary, true, codes, rows, validity);
    }

    private static int textLength(List<Vector> pieces) {
        long length = 0;
        for (Vector piece : pieces) {
            BytesVector entries = piece.entries();
            if (piece == entries) {
                length += entries.offsets()[piece.size()];
                continue;
            }
            for (int row = 0; row < piece.size(); row++) {
                length += piece.isNull(row) ? 0 : entries.length(piece.entryOf(row));
            }
        }
        return (int) Math.min(length, 1 << 30);
    }
}
