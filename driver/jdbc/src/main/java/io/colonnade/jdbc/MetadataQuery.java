package io.colonnade.jdbc;

import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.system.ViewTable;
import io.colonnade.storage.vector.Batch;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A query for metadata. A filter whose argument is null or empty is left out, as with PostgreSQL's driver. */
final class MetadataQuery {
    private static final Pattern LABEL = Pattern.compile("AS ([A-Z_]{2,})");

    private final JdbcConnection connection;
    private final StringBuilder sql;
    private final List<Object> arguments = new ArrayList<>();
    private Predicate<String> tables = name -> true;

    /** Labels that are written in capitals keep them. */
    MetadataQuery(JdbcConnection connection, String select) {
        this.connection = connection;
        sql = new StringBuilder(LABEL.matcher(select).replaceAll("AS \"$1\"")).append(" WHERE true");
    }
    /** A result without rows. Each column is a name, with a colon and a type unless it is text. */
    static ResultSet none(JdbcConnection connection, String columns) throws SQLException {
        List<OutputColumn> described = new ArrayList<>();
        for (ColumnDefinition column : ViewTable.columns(columns)) {
            described.add(new OutputColumn(column.name(), column.type()));
        }
        return JdbcResultSet.of(
                new JdbcStatement(connection, ResultSet.TYPE_SCROLL_INSENSITIVE), described, Batch.of(0));
    }

    MetadataQuery in(@Nullable String catalog) {
        return where("current_database() = ?", catalog);
    }

    MetadataQuery like(String column, @Nullable String pattern) {
        return where(column + " LIKE ?", pattern);
    }

    MetadataQuery tablesLike(@Nullable String schemas, @Nullable String pattern) {
        if (pattern != null && !pattern.isEmpty() && !pattern.contains("%")) {
            // The query applies the pattern exactly; this only has to keep every name that it may match.
            String[] words = pattern.split("[_\\\\]+", -1);
            tables = name -> name.startsWith(words[0])
                    && name.endsWith(words[words.length - 1])
                    && name.codePointCount(0, name.length()) <= pattern.length();
        }
        return like("table_schema", schemas).like("table_name", pattern);
    }
    /** One table by its exact name. Some tools ask for all with a percent sign. */
    MetadataQuery table(String prefix, @Nullable String schema, @Nullable String table) {
        where(prefix + "table_schema = ?", schema);
        if (table == null || table.isEmpty() || table.equals("%")) {
            return this;
        }
        tables = table::equals;
        return where(prefix + "table_name = ?", table);
    }

    MetadataQuery where(String condition, @Nullable Object argument) {
        if (argument != null && !argument.equals("")) {
            sql.append(" AND ").append(condition);
            arguments.add(argument);
        }
        return this;
    }

    ResultSet orderedBy(String order) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(
                sql + " ORDER BY " + order, ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY);
        statement.closeOnCompletion();
        for (int i = 0; i < arguments.size(); i++) {
            statement.setObject(i + 1, arguments.get(i));
        }
        return connection.session.describing(tables, statement::executeQuery);
    }
}
