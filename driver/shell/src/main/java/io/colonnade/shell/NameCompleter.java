package io.colonnade.shell;

import io.colonnade.planner.types.describe.Quoting;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Offers the database's schemas, tables and columns, common keywords, and the backslash commands. */
final class NameCompleter implements Completer {
    private static final List<String> KEYWORDS = List.of("""
            select distinct from where group having order limit join left union with insert into values update delete
            returning create alter drop table view index primary references begin commit rollback copy explain analyze
            between exists count read_csv read_parquet read_arrow""".split("\\s"));
    private static final Set<String> BEFORE_TABLES =
            Set.of("from", "join", "into", "update", "table", "truncate", "copy", "\\d");
    private static final Set<String> SYSTEM_SCHEMAS = Set.of("pg_catalog", "information_schema", "colonnade");

    private final Connection connection;
    private final Set<String> tables = new TreeSet<>();
    private final Set<String> columns = new TreeSet<>();
    private boolean current;

    NameCompleter(Connection connection) {
        this.connection = connection;
    }

    /** Called after statements have run, which may have changed the names. */
    void forget() {
        current = false;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        String before = line.wordIndex() == 0 ? "" : line.words().get(line.wordIndex() - 1);
        choices(before, line.word()).forEach(choice -> candidates.add(new Candidate(choice)));
    }

    /** What might stand after one word, where another has been begun. */
    Collection<String> choices(String before, String begun) {
        if (begun.startsWith("\\")) {
            return Commands.NAMES;
        }
        readNames();
        Set<String> choices = new TreeSet<>(tables);
        if (!BEFORE_TABLES.contains(before.toLowerCase(Locale.ROOT))) {
            choices.addAll(columns);
            boolean capitals = !begun.isEmpty() && Character.isUpperCase(begun.charAt(0));
            KEYWORDS.forEach(keyword -> choices.add(capitals ? keyword.toUpperCase(Locale.ROOT) : keyword));
        }
        return choices;
    }

    private void readNames() {
        if (current) {
            return;
        }
        try (ResultSet all = connection.getMetaData().getColumns(null, null, "%", "%")) {
            tables.clear();
            columns.clear();
            while (all.next()) {
                if (!SYSTEM_SCHEMAS.contains(all.getString("TABLE_SCHEM"))) {
                    tables.add(Quoting.identifier(all.getString("TABLE_SCHEM")));
                    tables.add(Quoting.identifier(all.getString("TABLE_NAME")));
                    columns.add(Quoting.identifier(all.getString("COLUMN_NAME")));
                }
            }
            current = true;
        } catch (SQLException e) {
            // A failed transaction answers nothing, and the earlier names must do.
        }
    }
}
