package io.colonnade.planner.files.csv;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.files.FileTable;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a {@link CsvCopy}. */
final class CopyRecords extends Records implements FileTable.Reader {
    private final CsvCopy copy;
    private final int columnCount;
    private final List<FieldReader> readers = new ArrayList<>();

    CopyRecords(CsvCopy copy, Chunks chunks, FileTable.Request request) {
        super(chunks, copy.header == CsvCopy.Header.ABSENT ? 0 : 1);
        this.copy = copy;
        columnCount = copy.columns().size();
        request.columns().forEach(column -> readers.add(new Fields(column, request.time())));
    }

    @Override
    public @Nullable Batch next() {
        return nextBatch(readers);
    }

    @Override
    boolean isRow(int first, int width) {
        if (width > columnCount) {
            throw located(
                    new SqlError(SqlState.BAD_COPY_FILE_FORMAT, "extra data after last expected column"), first, width);
        } else if (width < columnCount) {
            throw located(
                    new SqlError(SqlState.BAD_COPY_FILE_FORMAT, "missing data for column \"" + name(width) + "\"")
                            .withHint(whyShort(first, width)),
                    first,
                    width);
        }
        return true;
    }

    @Override
    void checkHeader(int first, int width) {
        for (int column = 0; copy.header == CsvCopy.Header.MATCH && isRow(first, width) && column < width; column++) {
            String written = new String(
                    cells.text,
                    cells.from(first + column),
                    cells.to(first + column) - cells.from(first + column),
                    chunks.text.charset);
            if (!written.equals(name(column))) {
                throw located(
                        new SqlError(
                                SqlState.BAD_COPY_FILE_FORMAT,
                                "column name mismatch in header line field " + (column + 1) + ": got \"" + written
                                        + "\", expected \"" + name(column) + "\""),
                        first,
                        column);
            }
        }
    }

    @Override
    String place(long line, int column) {
        return "COPY " + copy.tableName + ", line " + line + (column < columnCount ? ", column " + name(column) : "")
                + ", of \"" + copy.name() + "\"";
    }

    private String name(int column) {
        return copy.columns().get(column).name();
    }

    private String whyShort(int first, int width) {
        String start = CsvText.raw(cells.text, cells.from(first), cells.to(first));
        for (int i = 0; i < Dialect.USUAL_DELIMITERS.length(); i++) {
            char other = Dialect.USUAL_DELIMITERS.charAt(i);
            if (width == 1 && other != chunks.dialect.delimiter() && start.indexOf(other) >= 0) {
                return "The fields may be separated by " + Dialect.describe(other) + "; DELIMITER says so.";
            }
        }
        return width == 1 && start.isEmpty()
                ? "The line is empty."
                : "The delimiter is " + Dialect.describe(chunks.dialect.delimiter()) + "; DELIMITER names another.";
    }

    private final class Fields extends FieldReader {
        Fields(int column, TimeContext time) {
            super(
                    column,
                    copy.columns().get(column).type(),
                    new Usual(copy.nullText, false, true, true),
                    chunks.text,
                    time);
        }

        @Override
        void readUnusual(Cells all, int field) {
            int from = all.from(field);
            int to = all.to(field);
            if (isNullText(all.text, from, to)
                    && (all.isQuoted(field) ? copy.nullWhenQuoted[column] : !copy.neverNull[column])) {
                values.appendNull();
                return;
            }
            try {
                parse(all.text, from, to);
            } catch (SqlError e) {
                if (e.getCause() instanceof java.nio.charset.CharacterCodingException) {
                    throw e.withHint("Name the file's encoding, as in ENCODING 'WIN1252'.");
                }
                throw CsvText.raw(all.text, from, to).strip().equalsIgnoreCase(name(column))
                        ? e.withHint("This line looks like a header. HEADER skips one, if it is the first line.")
                        : e;
            }
        }
    }
}
