package io.colonnade.planner.files.csv;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.files.DataFile;
import io.colonnade.planner.files.FileColumn;
import io.colonnade.planner.files.FileOptions;
import io.colonnade.planner.files.FileTable;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;

/** A CSV file as COPY FROM reads it: into given columns, by PostgreSQL's rules. */
public final class CsvCopy implements FileTable {
    private static final int TYPICAL_ROW_BYTES = 100;

    enum Header {
        ABSENT,
        PRESENT,
        /** Present, and must name the columns. */
        MATCH
    }

    final String tableName;
    final Header header;
    final byte[] nullText;
    final boolean[] neverNull;
    final boolean[] nullWhenQuoted;

    private final List<FileColumn> columns;
    private final CsvText text;
    private final Dialect dialect;

    public CsvCopy(DataFile file, String tableName, List<FileColumn> columns, FileOptions options) {
        this.tableName = tableName;
        this.columns = columns;
        dialect = Dialect.ofCopy(options);
        text = new CsvText(file, Dialect.encoding(options));
        nullText = text.encode(options.text("null", ""));
        neverNull = options.chosen("force_not_null", columns);
        nullWhenQuoted = options.chosen("force_null", columns);
        // Without FORMAT the statement is not PostgreSQL's, and a first line that names the columns is no row.
        header = options.is("header", "match")
                ? Header.MATCH
                : options.flag("header", !options.has("format") && startsWithNames()) ? Header.PRESENT : Header.ABSENT;
        if (options.has("freeze") || options.has("force_quote")) {
            throw SqlError.unsupported("FREEZE or FORCE_QUOTE in COPY FROM");
        }
        options.requireAllKnown();
    }

    private boolean startsWithNames() {
        List<Sample.Row> rows = new Sample(text, text.start).rows(dialect);
        List<String> first = rows.isEmpty() ? List.of() : rows.get(0).cells();
        List<String> wanted = columns.stream()
                .map(column -> plain(new String(text.encode(column.name()), StandardCharsets.ISO_8859_1)))
                .toList();
        List<String> found = first.stream().map(CsvCopy::plain).toList();
        if (!found.equals(wanted) && found.size() == wanted.size() && found.containsAll(wanted)) {
            throw new SqlError(
                            SqlState.BAD_COPY_FILE_FORMAT,
                            "the header of \"" + name() + "\" names the columns in another order")
                    .withHint("List the columns after the table's name, in the order of the file.");
        }
        return found.equals(wanted);
    }

    private static String plain(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }

    @Override
    public String name() {
        return text.file.name();
    }

    @Override
    public List<FileColumn> columns() {
        return columns;
    }

    @Override
    public double estimatedRows() {
        return (double) text.file.size() / TYPICAL_ROW_BYTES;
    }

    @Override
    public Pieces read(Request request) {
        Chunks chunks = new Chunks(text, dialect, text.start);
        return Pieces.of(chunks.count(), () -> new CopyRecords(this, chunks, request));
    }
}
