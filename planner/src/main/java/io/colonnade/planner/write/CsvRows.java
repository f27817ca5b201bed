package io.colonnade.planner.write;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.keyed.RowStream;
import io.colonnade.planner.types.TimeContext;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Vector;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file, read by PostgreSQL's rules straight into vectors. */
final class CsvRows implements RowStream {
    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final int LONGEST_FIELD = 1 << 26;

    private final String tableName;
    private final List<ColumnDefinition> columns;
    private final CsvFormat format;
    private final FieldReader[] fields;
    private final char[] nullText;
    private final QuoteCounter input;
    private final Iterator<Boolean> records;
    private boolean inHeader;
    private long line = 1;
    private int field;

    CsvRows(Path file, String tableName, List<ColumnDefinition> columns, CsvFormat format, TimeContext time) {
        this.tableName = tableName;
        this.columns = columns;
        this.format = format;
        nullText = format.nullText.toCharArray();
        inHeader = format.header != CsvFormat.Header.ABSENT;
        fields = new FieldReader[columns.size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = new FieldReader(columns.get(i).type(), time);
        }
        try {
            input = new QuoteCounter(
                    new InputStreamReader(Files.newInputStream(file), format.encoding.newDecoder()), format.quote);
        } catch (IOException e) {
            throw new SqlError(SqlState.IO_ERROR, "could not open file \"" + file.getFileName() + "\" for reading", e);
        }
        records = CsvReader.builder()
                .fieldSeparator(format.delimiter)
                .quoteCharacter(format.quote)
                .skipEmptyLines(false)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .maxBufferSize(LONGEST_FIELD)
                .build(new Handler(), input)
                .iterator();
    }

    @Override
    public @Nullable Batch next() {
        for (FieldReader reader : fields) {
            reader.values.clear();
        }
        int count = 0;
        try {
            while (count < Batch.CAPACITY && records.hasNext()) {
                count += records.next() ? 1 : 0;
            }
        } catch (CsvParseException | UncheckedIOException e) {
            throw located(explained(e));
        }
        if (count == 0) {
            if (input.endedInsideQuotes()) {
                throw located(unterminated());
            }
            return null;
        }
        Vector[] vectors = new Vector[fields.length];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = fields[i].values.view();
        }
        return Batch.of(count, vectors);
    }

    @Override
    public void close() {
        try {
            input.close();
        } catch (IOException e) {
            throw new SqlError(SqlState.IO_ERROR, "could not close the COPY file", e);
        }
    }

    private SqlError explained(RuntimeException failure) {
        Throwable cause = failure.getCause() == null ? failure : failure.getCause();
        if (cause instanceof SqlError error) {
            return input.endedInsideQuotes() ? unterminated() : error;
        } else if (cause instanceof CharacterCodingException) {
            return new SqlError(
                            SqlState.CHARACTER_NOT_IN_REPERTOIRE,
                            "invalid byte sequence for encoding \"" + format.encoding + "\"",
                            cause)
                    .withHint("Name the file's encoding, as in ENCODING 'WIN1252'.");
        }
        return cause instanceof IOException
                ? new SqlError(SqlState.IO_ERROR, "could not read from COPY file: " + cause.getMessage(), cause)
                : new SqlError(SqlState.BAD_COPY_FILE_FORMAT, "malformed CSV: " + cause.getMessage(), cause);
    }

    private SqlError located(SqlError error) {
        String place = "COPY " + tableName + ", line " + line
                + (field < fields.length ? ", column " + columns.get(field).name() : "");
        return error.withDetail(error.detail() == null ? place : error.detail() + " " + place);
    }

    private SqlError withLikelyCause(SqlError error, String text) {
        for (char other : ",;\t|".toCharArray()) {
            if (field == 0 && fields.length > 1 && other != format.delimiter && text.indexOf(other) >= 0) {
                return error.withHint("The fields may be separated by " + (other == '\t' ? "tabs" : "\"" + other + "\"")
                        + "; DELIMITER says so.");
            }
        }
        return text.strip().equalsIgnoreCase(columns.get(field).name())
                ? error.withHint("This line looks like a header. HEADER skips one, if it is the first line.")
                : error;
    }

    private static SqlError unterminated() {
        return new SqlError(SqlState.BAD_COPY_FILE_FORMAT, "unterminated CSV quoted field");
    }

    private void readField(char[] text, int from, int length, boolean quoted) {
        if (!quoted && input.quotes > 0) {
            for (int at = from; at < from + length; at++) {
                if (text[at] == format.quote) {
                    char[] plain = withoutQuotes(text, from, from + length);
                    readField(plain, 0, plain.length, true);
                    return;
                }
            }
        }
        if (inHeader && format.header != CsvFormat.Header.MATCH) {
            return;
        }
        if (field >= fields.length) {
            throw new SqlError(SqlState.BAD_COPY_FILE_FORMAT, "extra data after last expected column");
        }
        String name = columns.get(field).name();
        if (inHeader) {
            if (!name.equals(new String(text, from, length))) {
                throw new SqlError(
                        SqlState.BAD_COPY_FILE_FORMAT,
                        "column name mismatch in header line field " + (field + 1) + ": got \""
                                + new String(text, from, length) + "\", expected \"" + name + "\"");
            }
        } else if (length == nullText.length
                && Arrays.equals(text, from, from + length, nullText, 0, length)
                && (quoted ? format.nullWhenQuoted.contains(name) : !format.neverNull.contains(name))) {
            fields[field].values.appendNull();
        } else {
            try {
                fields[field].read(text, from, length);
            } catch (SqlError e) {
                throw withLikelyCause(e, new String(text, from, length));
            }
        }
    }

    /** PostgreSQL lets quotes open and close anywhere in a field. */
    private char[] withoutQuotes(char[] text, int from, int to) {
        StringBuilder plain = new StringBuilder();
        boolean inside = false;
        for (int at = from; at < to; at++) {
            if (text[at] != format.quote) {
                plain.append(text[at]);
            } else if (inside && at + 1 < to && text[at + 1] == format.quote) {
                plain.append(text[at++]);
            } else {
                inside = !inside;
            }
        }
        if (inside) {
            throw unterminated()
                    .withHint("A field that holds a quote, a delimiter or a line break must start with a quote.");
        }
        return plain.toString().toCharArray();
    }

    /** Gives TRUE for each row and FALSE for the header. */
    private final class Handler extends CsvCallbackHandler<Boolean> {
        @Override
        protected RecordType getRecordType() {
            return RecordType.DATA;
        }

        @Override
        protected int getFieldCount() {
            return field;
        }

        @Override
        protected void beginRecord(long startingLine) {
            line = startingLine;
            field = 0;
        }

        @Override
        protected void addField(char[] text, int from, int length, boolean quoted) {
            readField(text, from, length, quoted);
            field++;
        }

        @Override
        protected void setComment(char[] text, int from, int length) {
            throw new IllegalStateException("comments are switched off");
        }

        @Override
        protected void setEmpty() {
            if (fields.length > 1 && !inHeader) {
                throw new SqlError(
                                SqlState.BAD_COPY_FILE_FORMAT,
                                "missing data for column \"" + columns.get(1).name() + "\"")
                        .withHint("The line is empty.");
            }
            addField(nullText, 0, 0, false);
        }

        @Override
        protected Boolean buildRecord() {
            if (field < fields.length && !(inHeader && format.header == CsvFormat.Header.PRESENT)) {
                throw new SqlError(
                                SqlState.BAD_COPY_FILE_FORMAT,
                                "missing data for column \""
                                        + columns.get(field).name() + "\"")
                        .withHint("The delimiter is \"" + format.delimiter + "\"; DELIMITER names another.");
            }
            boolean row = !inHeader;
            inHeader = false;
            return row;
        }
    }

    /** Drops a byte order mark, and notices a quote that is never closed, which the CSV library lets pass. */
    private static final class QuoteCounter extends FilterReader {
        private final char quote;
        private long quotes;
        private boolean started;
        private boolean ended;

        QuoteCounter(Reader source, char quote) {
            super(source);
            this.quote = quote;
        }

        boolean endedInsideQuotes() {
            return ended && quotes % 2 != 0;
        }

        @Override
        public int read(char[] buffer, int from, int length) throws IOException {
            int count = super.read(buffer, from, length);
            if (!started && count > 0 && buffer[from] == BYTE_ORDER_MARK) {
                System.arraycopy(buffer, from + 1, buffer, from, --count);
            }
            started = true;
            ended = count < 0;
            for (int at = from; at < from + count; at++) {
                if (buffer[at] == quote) {
                    quotes++;
                }
            }
            return count;
        }
    }
}
