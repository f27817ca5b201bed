package io.colonnade.shell;

import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The forms in which results are printed. */
enum Format {
    TABLE,
    CSV,
    JSON;

    Printer printer(ResultSet rows, PrintWriter out) throws SQLException {
        return switch (this) {
            case TABLE -> new TablePrinter(rows, out);
            case CSV -> new CsvPrinter(rows, out);
            case JSON -> new JsonPrinter(rows, out);
        };
    }
}
