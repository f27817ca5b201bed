package io.colonnade.shell;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** CSV with a header, as COPY writes it: NULL is nothing, and an empty string is two quotes. */
final class CsvPrinter implements Printer {
    private final ResultSet rows;
    private final CsvWriter csv;
    private final @Nullable String[] fields;

    CsvPrinter(ResultSet rows, PrintWriter out) throws SQLException {
        this.rows = rows;
        fields = Printer.labelsOf(rows);
        csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.PLATFORM)
                .quoteStrategy(QuoteStrategies.EMPTY)
                .build(out);
        csv.writeRecord(fields);
    }

    @Override
    public void printRow() throws SQLException {
        for (int i = 0; i < fields.length; i++) {
            fields[i] = rows.getString(i + 1);
        }
        csv.writeRecord(fields);
    }

    @Override
    public void finish(long rowCount) throws IOException {
        csv.flush();
    }
}
