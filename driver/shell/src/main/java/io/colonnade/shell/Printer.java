package io.colonnade.shell;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;

/** Prints one result as its rows are read. */
interface Printer {
    /** Takes the row that the result stands on. */
    void printRow() throws SQLException;

    void finish(long rowCount) throws IOException;

    static String[] labelsOf(ResultSet rows) throws SQLException {
        ResultSetMetaData columns = rows.getMetaData();
        String[] labels = new String[columns.getColumnCount()];
        for (int i = 0; i < labels.length; i++) {
            labels[i] = columns.getColumnLabel(i + 1);
        }
        return labels;
    }
}
