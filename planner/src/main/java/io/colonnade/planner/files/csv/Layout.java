package io.colonnade.planner.files.csv;

import io.colonnade.error.SqlError;
import java.util.List;

/**
 * Where a file's table lies, and what its columns are called.
 *
 * @param start the offset of the header, or of the first row if there is none
 * @param unnamedTail how many of the last columns the header leaves without a name
 */
record Layout(
        CsvText text,
        Dialect dialect,
        long start,
        int headerRows,
        List<String> names,
        int unnamedTail,
        List<String> notes) {
    Chunks chunks() {
        return new Chunks(text, dialect, start);
    }

    String place(long line) {
        return "File \"" + text.file.name() + "\", line " + line;
    }

    String place(long line, int column) {
        return place(line) + (column < names.size() ? ", column " + names.get(column) : "");
    }

    static SqlError withEncodingHint(SqlError error) {
        return error.getCause() instanceof java.nio.charset.CharacterCodingException
                ? error.withHint("Name the file's encoding, as in read_csv(..., encoding => 'WIN1252').")
                : error;
    }
}
