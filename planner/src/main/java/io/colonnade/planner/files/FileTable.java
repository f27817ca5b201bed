package io.colonnade.planner.files;

import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.Batch;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows outside the database, whose columns are known. */
public interface FileTable {
    String name();

    List<FileColumn> columns();

    double estimatedRows();

    /** Whether the file itself says that a column has no NULL. */
    default boolean isNeverNull(int column) {
        return false;
    }

    /** Starts one pass over the rows. */
    Pieces read(Request request);

    /** What was assumed about the file and might surprise, for the statement's warnings. */
    default List<String> notes() {
        return List.of();
    }

    /** @param columns the places of the columns that batches must have, in this order */
    record Request(List<Integer> columns, RangeTest ranges, TimeContext time) {}

    /** The query's conditions, by which a format may skip parts of a file. The query still tests every row. */
    interface RangeTest {
        /** False if no wanted row has a value from {@code least} to {@code greatest}, both Java values, in a column. */
        boolean mayPass(int column, Object least, Object greatest);
    }

    /** The rows in numbered pieces, which threads read independently and in roughly ascending order. */
    interface Pieces {
        static Pieces of(int count, Supplier<Reader> readers) {
            return new Pieces() {
                @Override
                public int count() {
                    return count;
                }

                @Override
                public Reader reader() {
                    return readers.get();
                }
            };
        }

        int count();

        /** A reader for one thread. It may be abandoned at any point, so it keeps no file open. */
        Reader reader();
    }

    interface Reader {
        void seek(int piece);

        /** The piece's next batch, which is not empty and is borrowed until the next call; null at its end. */
        @Nullable
        Batch next();
    }
}
