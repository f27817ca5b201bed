package io.colonnade.planner.files.csv;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.files.FileTable;
import io.colonnade.storage.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a {@link CsvCopy}, read straight into vectors. */
final class CopyRecords extends Records implements FileTable.Reader {
    private final CsvCopy copy;
    private final FieldReader[] fields;
    private final List<FieldReader> wanted = new ArrayList<>();
    private final byte[] nullText;
    private final char quote;

    CopyRecords(CsvCopy copy, Chunks chunks, FileTable.Request request) {
        super(chunks, copy.header == CsvCopy.Header.ABSENT ? 0 : 1);
        this.copy = copy;
        nullText = copy.nullText;
        quote = chunks.dialect.quote();
        fields = new FieldReader[copy.columns().size()];
        Arrays.setAll(fields, i -> new FieldReader(copy.columns().get(i).type(), chunks.text, request.time()));
        request.columns().forEach(column -> wanted.add(fields[column]));
    }

    @Override
    public @Nullable Batch next() {
        return FieldReader.nextBatch(wanted, this);
    }

    @Override
    void read(byte[] text, int from, int to, boolean quoted) {
        if (!quoted && recordHasQuote && hasQuote(text, from, to)) {
            byte[] bare = withoutQuotes(text, from, to);
            read(bare, 0, bare.length, true);
        } else if (headerRecords > 0) {
            readName(CsvText.raw(text, from, to));
        } else if (field >= fields.length) {
            throw extraData();
        } else if (to - from == nullText.length
                && Arrays.equals(text, from, to, nullText, 0, nullText.length)
                && (quoted ? copy.nullWhenQuoted[field] : !copy.neverNull[field])) {
            fields[field].values.appendNull();
        } else {
            try {
                fields[field].read(text, from, to, plain);
            } catch (SqlError e) {
                throw withLikelyCause(e, CsvText.raw(text, from, to));
            }
        }
    }

    @Override
    void readEmptyLine() {
        if (fields.length > 1 && headerRecords == 0) {
            throw missingData(1).withHint("The line is empty.");
        }
        super.readEmptyLine();
    }

    @Override
    boolean endRecord() {
        boolean header = headerRecords > 0;
        if (field < fields.length && !(header && copy.header == CsvCopy.Header.PRESENT)) {
            throw missingData(field)
                    .withHint("The delimiter is \"" + chunks.dialect.delimiter() + "\"; DELIMITER names another.");
        }
        headerRecords = 0;
        return !header;
    }

    @Override
    String place(long line) {
        return "COPY " + copy.tableName + ", line " + line + (field < fields.length ? ", column " + name(field) : "")
                + ", of \"" + copy.name() + "\"";
    }

    private void readName(String raw) {
        if (copy.header != CsvCopy.Header.MATCH) {
            return;
        } else if (field >= fields.length) {
            throw extraData();
        }
        String written = chunks.text.decode(raw);
        if (!written.equals(name(field))) {
            throw new SqlError(
                    SqlState.BAD_COPY_FILE_FORMAT,
                    "column name mismatch in header line field " + (field + 1) + ": got \"" + written
                            + "\", expected \"" + name(field) + "\"");
        }
    }

    private String name(int column) {
        return copy.columns().get(column).name();
    }

    private SqlError missingData(int column) {
        return new SqlError(SqlState.BAD_COPY_FILE_FORMAT, "missing data for column \"" + name(column) + "\"");
    }

    private static SqlError extraData() {
        return new SqlError(SqlState.BAD_COPY_FILE_FORMAT, "extra data after last expected column");
    }

    private SqlError withLikelyCause(SqlError error, String text) {
        if (error.getCause() instanceof java.nio.charset.CharacterCodingException) {
            return error.withHint("Name the file's encoding, as in ENCODING 'WIN1252'.");
        }
        for (char other : Dialect.USUAL_DELIMITERS.toCharArray()) {
            if (field == 0 && fields.length > 1 && other != chunks.dialect.delimiter() && text.indexOf(other) >= 0) {
                return error.withHint(
                        "The fields may be separated by " + Dialect.describe(other) + "; DELIMITER says so.");
            }
        }
        return text.strip().equalsIgnoreCase(name(field))
                ? error.withHint("This line looks like a header. HEADER skips one, if it is the first line.")
                : error;
    }

    private boolean hasQuote(byte[] text, int from, int to) {
        for (int at = from; at < to; at++) {
            if (text[at] == quote) {
                return true;
            }
        }
        return false;
    }

    /** PostgreSQL lets quotes open and close anywhere in a field. */
    private byte[] withoutQuotes(byte[] text, int from, int to) {
        java.io.ByteArrayOutputStream bare = new java.io.ByteArrayOutputStream();
        boolean inside = false;
        for (int at = from; at < to; at++) {
            if (text[at] != quote) {
                bare.write(text[at]);
            } else if (inside && at + 1 < to && text[at + 1] == quote) {
                bare.write(text[at++]);
            } else {
                inside = !inside;
            }
        }
        if (inside) {
            throw new SqlError(SqlState.BAD_COPY_FILE_FORMAT, "unterminated CSV quoted field")
                    .withHint("A field that holds a quote, a delimiter or a line break must start with a quote.");
        }
        return bare.toByteArray();
    }
}
