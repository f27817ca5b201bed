package io.colonnade.planner.execute.flow;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.BytesBuilder;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.List;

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
        Vector coded = kind == Kind.BYTES ? CodedText.concatenate(pieces, (int) rows) : null;
        if (coded != null) {
            return coded;
        }
        VectorBuilder builder = kind == Kind.BYTES
                ? new BytesBuilder((int) rows, textLength(pieces))
                : VectorBuilder.of(kind, (int) rows);
        for (Vector piece : pieces) {
            Cancellation.checkCurrent();
            builder.appendAll(piece);
        }
        return builder.view();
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
