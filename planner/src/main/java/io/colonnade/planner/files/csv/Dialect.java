package io.colonnade.planner.files.csv;

import de.siegmar.fastcsv.reader.CsvReader;
import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.files.FileOptions;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** How a file's records are spelled. */
record Dialect(char delimiter, char quote, Quoting quoting) {
    /** Where a quote may open. */
    enum Quoting {
        AT_START,
        /** At a field's start, or after spaces there. */
        AFTER_SPACES,
        /** PostgreSQL's way. */
        ANYWHERE
    }

    static final int LONGEST_RECORD = 1 << 26;
    /** No byte is this character. */
    static final char NO_QUOTE = '\uFFFE';
    /** For the library's comments, which we never have. */
    private static final char NO_COMMENTS = '\uFFFF';

    static final String USUAL_DELIMITERS = ",;\t|";

    Dialect {
        if (delimiter == quote) {
            throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "the delimiter and the quote must be different");
        }
    }

    /** The dialect of a COPY, whose NULL text is checked against it. */
    static Dialect ofCopy(FileOptions options) {
        Dialect dialect =
                new Dialect(character(options, "delimiter", ','), character(options, "quote", '"'), Quoting.ANYWHERE);
        String nullText = options.text("null", "");
        if (character(options, "escape", dialect.quote) != dialect.quote) {
            throw SqlError.unsupported("a COPY escape character other than the quote");
        } else if (nullText.indexOf(dialect.delimiter) >= 0 || nullText.indexOf(dialect.quote) >= 0) {
            throw new SqlError(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "COPY delimiter and quote must not appear in the NULL specification");
        } else if (nullText.contains("\n") || nullText.contains("\r")) {
            throw options.invalid("null", "cannot hold a newline or carriage return");
        }
        return dialect;
    }

    static char character(FileOptions options, String name, char usual) {
        String text = options.text(name, String.valueOf(usual)).replace("\\t", "\t");
        if (text.length() != 1 || text.charAt(0) > Byte.MAX_VALUE) {
            throw new SqlError(SqlState.FEATURE_NOT_SUPPORTED, "the " + name + " must be a single one-byte character");
        } else if (text.equals("\n") || text.equals("\r")) {
            throw options.invalid(name, "cannot be newline or carriage return");
        }
        return text.charAt(0);
    }

    static Charset encoding(FileOptions options) {
        String name = options.text("encoding", "UTF8");
        return switch (name.toUpperCase(Locale.ROOT).replace("-", "").replace("_", "")) {
            case "UTF8", "UNICODE" -> StandardCharsets.UTF_8;
            case "LATIN1", "ISO88591" -> StandardCharsets.ISO_8859_1;
            case "LATIN2", "ISO88592" -> Charset.forName("ISO-8859-2");
            case "LATIN9", "ISO885915" -> Charset.forName("ISO-8859-15");
            case "WIN1250", "WINDOWS1250" -> Charset.forName("windows-1250");
            case "WIN1251", "WINDOWS1251" -> Charset.forName("windows-1251");
            case "WIN1252", "WINDOWS1252" -> Charset.forName("windows-1252");
            default ->
                throw SqlError.unsupported("the encoding " + name)
                        .withHint("Use UTF8, LATIN1, LATIN2, LATIN9, WIN1250, WIN1251 or WIN1252.");
        };
    }

    /** A parser that leaves empty lines and the number of fields for its caller to judge. */
    CsvReader.CsvReaderBuilder parser() {
        return CsvReader.builder()
                .fieldSeparator(delimiter)
                .quoteCharacter(quote)
                .commentCharacter(NO_COMMENTS)
                .trimWhitespacesAroundQuotes(spacedQuotes())
                .skipEmptyLines(false)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .maxBufferSize(LONGEST_RECORD);
    }

    boolean spacedQuotes() {
        return quoting == Quoting.AFTER_SPACES;
    }

    static SqlError recordTooLong() {
        return new SqlError(
                SqlState.PROGRAM_LIMIT_EXCEEDED, "a CSV record is longer than " + (LONGEST_RECORD >> 20) + " MB");
    }

    static String describe(char delimiter) {
        return delimiter == '\t' ? "tabs" : "\"" + delimiter + "\"";
    }
}
