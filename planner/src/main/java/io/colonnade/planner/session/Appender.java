package io.colonnade.planner.session;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.keyed.RowStream;
import io.colonnade.planner.parse.Parser;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.write.BulkLoad;
import io.colonnade.planner.write.WriteContext;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Loads a table a column at a time, with no SQL to parse and no object for each value. Values gather in memory until
 * {@link #flush}, which inserts them as one statement would, defaults and constraints included. Not for several threads.
 */
public final class Appender implements AutoCloseable {
    private final Session session;
    private final QualifiedName table;
    private final List<Name> names = new ArrayList<>();
    private final List<ColumnAppender> columns = new ArrayList<>();

    Appender(Session session, String tableName, String[] columnNames, WriteContext context) {
        this.session = session;
        List<Name> given = new ArrayList<>();
        for (String column : columnNames) {
            given.add(new Name(column, SqlError.NO_POSITION));
        }
        BulkLoad load = new BulkLoad(Parser.qualifiedName(tableName), given, context);
        table = new QualifiedName(load.table().schema(), load.table().name(), SqlError.NO_POSITION);
        for (ColumnDefinition column : load.targets()) {
            names.add(new Name(column.name(), SqlError.NO_POSITION));
            columns.add(new ColumnAppender(column.name(), column.type(), session.environment()));
        }
    }

    public ColumnAppender column(String name) {
        for (ColumnAppender column : columns) {
            if (column.name.equals(name)) {
                return column;
            }
        }
        throw new SqlError(SqlState.UNDEFINED_COLUMN, "the appender has no column \"" + name + "\"; it has " + names);
    }

    /** Inserts the rows so far, all or none, and returns how many they were. Either way the appender is empty again. */
    public long flush() {
        Vector[] values = new Vector[columns.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = columns.get(i).take();
        }
        for (int i = 1; i < values.length; i++) {
            if (values[i].size() != values[0].size()) {
                throw new SqlError(
                        SqlState.DATA_EXCEPTION,
                        "column \"" + names.get(0) + "\" has " + values[0].size() + " values, but column \""
                                + names.get(i) + "\" has " + values[i].size());
            }
        }
        return values.length == 0 || values[0].size() == 0 ? 0 : session.load(this, values);
    }

    /** Inserts nothing, so that a load that an exception ends changes nothing; but fails if values were never flushed. */
    @Override
    public void close() {
        int unflushed = 0;
        for (ColumnAppender column : columns) {
            unflushed = Math.max(unflushed, column.take().size());
        }
        if (unflushed > 0) {
            throw new SqlError(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "the appender was closed with " + unflushed + " rows that were not inserted")
                    .withHint("Call flush() before closing.");
        }
    }

    long insert(UtilityRunner utilities, Vector[] values) {
        BulkLoad load = utilities.startLoad(table, names);
        for (int i = 0; i < values.length; i++) {
            if (!load.targets().get(i).type().equals(columns.get(i).type)) {
                throw new SqlError(
                        SqlState.DATATYPE_MISMATCH,
                        "the type of column \"" + names.get(i) + "\" has changed since the appender was made");
            }
        }
        ColumnChunk[] chunks = new ColumnChunk[values.length];
        Scratch[] scratch = new Scratch[values.length];
        for (int i = 0; i < values.length; i++) {
            chunks[i] = ColumnChunk.plain(values[i]);
            scratch[i] = new Scratch();
        }
        return load.load(new RowStream() {
            private int done;

            @Override
            public @Nullable Batch next() {
                int count = Math.min(Batch.CAPACITY, values[0].size() - done);
                Vector[] batch = new Vector[values.length];
                for (int i = 0; count > 0 && i < batch.length; i++) {
                    batch[i] = chunks[i].read(done, count, scratch[i]);
                }
                done += count;
                return count == 0 ? null : Batch.of(count, batch);
            }
        });
    }
}
