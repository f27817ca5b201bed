package io.colonnade.shell;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.CheckDefinition;
import io.colonnade.planner.catalog.ForeignKeyDefinition;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.catalog.Namespace;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.catalog.SequenceDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.catalog.ViewDefinition;
import io.colonnade.planner.parse.Parser;
import io.colonnade.planner.session.Session;
import io.colonnade.planner.syntax.ConstraintSpec;
import io.colonnade.planner.types.describe.Quoting;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Answers {@code \d}. */
final class Describer {
    private static final String RELATIONS = """
            SELECT table_schema AS schema, table_name AS name, CASE table_type WHEN 'VIEW' THEN 'view' ELSE 'table' END AS type
            FROM information_schema.tables WHERE table_schema NOT IN ('pg_catalog', 'information_schema', 'colonnade')
            UNION ALL SELECT sequence_schema, sequence_name, 'sequence' FROM information_schema.sequences
            ORDER BY 1, 2""";
    private static final String COLUMNS = """
            SELECT a.attname AS column, format_type(a.atttypid, a.atttypmod) AS type,
                CASE WHEN a.attnotnull THEN 'not null' ELSE '' END AS nullable,
                coalesce(c.column_default, 'generated as ' || c.generation_expression,
                    'generated ' || lower(c.identity_generation) || ' as identity', '') AS default
            FROM pg_attribute a JOIN pg_class r ON r.oid = a.attrelid JOIN pg_namespace n ON n.oid = r.relnamespace
            JOIN information_schema.columns c ON (c.table_schema, c.table_name, c.column_name) = (n.nspname, r.relname, a.attname)
            WHERE n.nspname = ? AND r.relname = ? ORDER BY a.attnum""";
    private static final String INDEXES =
            "SELECT indexname, indexdef FROM pg_indexes WHERE schemaname = ? AND tablename = ?";

    private static final String SEQUENCE = """
        SELECT data_type AS type, start_value AS start, increment_by AS increment, min_value AS minimum, max_value AS maximum, cycle
        FROM pg_sequences WHERE schemaname = ? AND sequencename = ?""";

    private final Runner runner;

    Describer(Runner runner) {
        this.runner = runner;
    }

    /** @param name as in SQL; empty to list everything */
    void describe(String name) throws SQLException, IOException {
        if (name.isEmpty()) {
            try (PreparedStatement relations = prepare(RELATIONS)) {
                runner.print(relations.executeQuery());
            }
            return;
        }
        Namespace names;
        SchemaObject relation;
        try {
            names = runner.connection.unwrap(Session.class).namespace();
            relation = names.relation(Parser.qualifiedName(name));
        } catch (SqlError e) {
            throw new SQLException("ERROR: " + e.getMessage(), e.state().code(), e);
        }
        try (PreparedStatement columns = relation instanceof SequenceDefinition
                ? prepare(SEQUENCE, relation.schema(), relation.name())
                : prepare(COLUMNS, relation.schema(), relation.name())) {
            runner.print(columns.executeQuery());
        }
        if (runner.format == Format.TABLE) {
            List<String> details = relation instanceof TableDefinition table
                    ? details(table, names.catalog())
                    : relation instanceof ViewDefinition view
                            ? List.of("AS " + view.query().text())
                            : List.of();
            details.forEach(line -> runner.out.println(TablePrinter.visibleLines(line)));
        }
    }

    private List<String> details(TableDefinition table, Catalog catalog) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (PreparedStatement statement = prepare(INDEXES, table.schema(), table.name())) {
            for (ResultSet indexes = statement.executeQuery(); indexes.next(); ) {
                IndexDefinition index = requireNonNull(table.findIndex(indexes.getString(1)));
                String role = index.role() == IndexDefinition.Role.PRIMARY_KEY ? ": PRIMARY KEY " : ": UNIQUE ";
                lines.add(
                        index.isConstraint()
                                ? index.name() + role + columnList(table, index.columns())
                                : indexes.getString(2));
            }
        }
        for (CheckDefinition check : table.checks()) {
            lines.add(check.name() + ": CHECK (" + check.condition().text() + ")");
        }
        for (ForeignKeyDefinition key : table.foreignKeys()) {
            TableDefinition parent = catalog.table(key.parentId());
            lines.add(key.name() + ": FOREIGN KEY " + columnList(table, key.columns()) + " REFERENCES "
                    + Quoting.identifier(parent.name()) + " " + columnList(parent, key.parentColumns())
                    + action("UPDATE", key.onUpdate()) + action("DELETE", key.onDelete()));
        }
        return lines;
    }

    private static String columnList(TableDefinition table, List<Integer> ordinals) {
        return ordinals.stream()
                .map(ordinal -> Quoting.identifier(table.column(ordinal).name()))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private static String action(String event, ConstraintSpec.Action action) {
        return action == ConstraintSpec.Action.NO_ACTION
                ? ""
                : " ON " + event + " " + action.name().replace('_', ' ');
    }

    private PreparedStatement prepare(String sql, String... values) throws SQLException {
        PreparedStatement statement = runner.connection.prepareStatement(sql);
        for (int i = 0; i < values.length; i++) {
            statement.setString(i + 1, values[i]);
        }
        return statement;
    }
}
