package io.colonnade.planner.files.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** The first records of a text, as any dialect would read them. */
final class Sample {
    private static final int FIRST_BYTES = 1 << 16;
    private static final int ENOUGH_LINES = 30;
    private static final int MOST_BYTES = 1 << 22;
    private static final int MOST_ROWS = 300;

    /** Its characters are the file's bytes. */
    final String raw;

    private final boolean whole;

    /** @param line counted from one at the sample's start */
    record Row(long line, List<String> cells) {
        String cell(int column) {
            return column < cells.size() ? cells.get(column).trim() : "";
        }

        int filled() {
            return (int) cells.stream().filter(cell -> !cell.trim().isEmpty()).count();
        }
    }

    Sample(CsvText text, long offset) {
        StringBuilder read = new StringBuilder();
        boolean ended = false;
        try (InputStream in = text.from(offset)) {
            for (long lines = 0; !ended && lines < ENOUGH_LINES && read.length() < MOST_BYTES; ) {
                String more = new String(in.readNBytes(FIRST_BYTES), StandardCharsets.ISO_8859_1);
                ended = more.length() < FIRST_BYTES;
                lines += more.lines().limit(ENOUGH_LINES).count() - 1;
                read.append(more);
            }
        } catch (IOException e) {
            throw text.unreadable(e);
        }
        raw = read.toString();
        whole = ended;
    }

    /** The records before the first that is malformed or cut off. */
    List<Row> rows(Dialect dialect) {
        List<Row> rows = new ArrayList<>();
        try {
            for (CsvRecord record : dialect.parser()
                    .allowExtraCharsAfterClosingQuote(!dialect.spacedQuotes())
                    .ofCsvRecord(raw)) {
                rows.add(new Row(record.getStartingLineNumber(), record.getFields()));
                if (rows.size() == MOST_ROWS) {
                    break;
                }
            }
        } catch (CsvParseException malformed) {
            // If this is the file's dialect, reading it will name the fault and its line.
            return rows;
        }
        return whole || rows.size() < 2 ? rows : rows.subList(0, rows.size() - 1);
    }
}
