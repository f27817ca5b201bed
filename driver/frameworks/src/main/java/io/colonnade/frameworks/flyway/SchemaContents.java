package io.colonnade.frameworks.flyway;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** What a schema holds, for the commands that test or empty it. */
record SchemaContents(Connection connection, String schema) {
    private static final String OBJECTS = """
            SELECT CASE relkind WHEN 'v' THEN 'VIEW' WHEN 'r' THEN 'TABLE' WHEN 'S' THEN 'SEQUENCE' ELSE 'TYPE' END, relname
            FROM (SELECT relkind, relname, relnamespace FROM pg_catalog.pg_class WHERE relkind <> 'i'
                  UNION ALL SELECT typtype, typname, typnamespace FROM pg_catalog.pg_type WHERE typtype = 'e') object
            JOIN pg_catalog.pg_namespace ON oid = relnamespace
            WHERE nspname = ?
            ORDER BY strpos('vrSe', relkind), relname
            """;
    /** {@code kind} is the word that DROP takes. */
    record Item(String kind, String name) {}
    /** Views, tables, sequences and types, in that order. */
    List<Item> items() throws SQLException {
        List<Item> items = new ArrayList<>();
        try (PreparedStatement query = connection.prepareStatement(OBJECTS)) {
            query.setString(1, schema);
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    items.add(new Item(rows.getString(1), rows.getString(2)));
                }
            }
        }
        return items;
    }

    void dropAll() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (Item item : items()) {
                statement.addBatch("DROP " + item.kind + " IF EXISTS " + statement.enquoteIdentifier(schema, true) + "."
                        + statement.enquoteIdentifier(item.name, true) + " CASCADE");
            }
            statement.executeBatch();
        }
    }
}
