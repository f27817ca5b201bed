package io.colonnade.planner.bind;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.results.BoundTable;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.bind.values.NearMiss;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.catalog.SourceLog;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.syntax.Expression;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the names in an expression can mean: this query's tables and WITH members, then those of the outer ones. */
public final class Scope {
    final @Nullable Scope outer;
    final Level level;
    final Names names;

    private final @Nullable SourceLog log;

    private Scope(@Nullable Scope outer, Level level, Names names, @Nullable SourceLog log) {
        this.log = log;
        this.outer = outer;
        this.level = level;
        this.names = names;
    }

    static Scope outermost(@Nullable SourceLog log) {
        return new Scope(null, new Level(), new Names(), log);
    }

    public Scope nested() {
        return new Scope(this, new Level(), new Names(), log);
    }

    /** Makes columns visible under their own names. */
    public void addTable(String name, List<Column> columns) {
        List<Names.Field> fields = new ArrayList<>(columns.size());
        for (Column column : columns) {
            fields.add(new Names.Field(new OutputColumn(column.name(), column.type()), column, name));
        }
        names.add(Names.of(new Names.Range(name, null, fields, false)));
    }

    /** Makes the tables of another scope visible in this one too. */
    public void addAll(Scope other) {
        names.add(other.names);
    }

    /** The same query with only these of its tables in sight. */
    Scope seeing(Names visible) {
        return new Scope(outer, level, visible, log);
    }

    /** Notes that the text names a column, and so depends on it. */
    void mention(Names.Field field, int token) {
        field.lastMention = token;
        TableDefinition table = field.description.table();
        if (log != null && table != null) {
            log.noteColumn(table, field.description.ordinal());
        }
    }

    void mention(List<Names.Field> fields, int token) {
        for (Names.Field field : fields) {
            mention(field, token);
        }
    }

    void relyOn(IndexDefinition key) {
        if (log != null) {
            log.noteKey(key);
        }
    }

    @Nullable
    WithMember member(String name) {
        for (Scope scope = this; scope != null; scope = scope.outer) {
            for (WithMember member : scope.level.members) {
                if (member.name().equals(name)) {
                    return member;
                }
            }
        }
        return null;
    }

    Names.Field resolve(Expression.Reference reference) {
        List<String> parts = reference.parts();
        List<String> qualifier = parts.subList(0, parts.size() - 1);
        Names.Field field = qualifier.isEmpty()
                ? unqualified(reference.name())
                : Names.field(range(qualifier).fields(), reference.name());
        if (field == null
                && List.of("ctid", "xmin", "xmax", "cmin", "cmax", "tableoid").contains(reference.name())) {
            throw SqlError.unsupported("the system column " + reference.name());
        } else if (field == null) {
            String shown = qualifier.isEmpty() ? "\"" + reference.name() + "\"" : String.join(".", parts);
            SqlError error = new SqlError(SqlState.UNDEFINED_COLUMN, "column " + shown + " does not exist");
            throw NearMiss.hint(error, reference.name(), visibleColumns(), "column");
        }
        mention(field, reference.token());
        return field;
    }

    List<Names.Field> expand(Expression.Star star) {
        if (star.qualifier().isEmpty() && names.ranges.isEmpty()) {
            throw new SqlError(SqlState.SYNTAX_ERROR, "SELECT * with no tables specified is not valid");
        }
        List<Names.Field> fields = star.qualifier().isEmpty()
                ? names.fields
                : range(star.qualifier()).fields();
        mention(fields, star.token());
        return fields;
    }

    /** The table that an expression names as a whole: by a star, or by a bare name that no column has. */
    Names.@Nullable Range wholeRow(Expression expression) {
        if (expression instanceof Expression.Star star) {
            return star.qualifier().isEmpty() ? null : range(star.qualifier());
        }
        if (!(expression instanceof Expression.Reference reference)
                || reference.parts().size() > 1) {
            return null;
        }
        String name = reference.name();
        Names.Range found = null;
        for (Scope scope = this; scope != null; scope = scope.outer) {
            if (Names.field(scope.names.fields, name) != null) {
                return null;
            }
            found = found == null ? scope.names.range(null, name) : found;
        }
        return found == null ? null : range(List.of(name));
    }

    private Names.@Nullable Field unqualified(String name) {
        for (Scope scope = this; scope != null; scope = scope.outer) {
            Names.Field field = Names.field(scope.names.fields, name);
            if (field != null) {
                scope.level.references++;
                return field;
            }
        }
        return null;
    }

    private Names.Range range(List<String> qualifier) {
        String name = qualifier.get(qualifier.size() - 1);
        String schema = qualifier.size() > 1 ? qualifier.get(qualifier.size() - 2) : null;
        Map<String, String> visible = new LinkedHashMap<>();
        for (Scope scope = this; scope != null; scope = scope.outer) {
            Names.Range range = scope.names.range(schema, name);
            if (range != null) {
                scope.level.references++;
                return range;
            }
        }
        for (Scope scope = this; scope != null; scope = scope.outer) {
            for (BoundTable table : scope.level.tables) {
                if (table.name().equals(name) || table.table().name().equals(name)) {
                    String message = "invalid reference to FROM-clause entry for table \"" + name + "\"";
                    throw new SqlError(SqlState.UNDEFINED_TABLE, message)
                            .withHint(
                                    table.name().equals(name)
                                            ? "The table cannot be referenced from this part of the query."
                                            : "Perhaps you meant to reference the table alias \"" + table.name()
                                                    + "\".");
                }
            }
            for (Names.Range range : scope.names.ranges) {
                visible.put(range.name(), range.name());
            }
        }
        SqlError error = new SqlError(SqlState.UNDEFINED_TABLE, "missing FROM-clause entry for table \"" + name + "\"");
        throw NearMiss.hint(error, name, visible, "table");
    }

    private Map<String, String> visibleColumns() {
        Map<String, String> columns = new LinkedHashMap<>();
        for (Scope scope = this; scope != null; scope = scope.outer) {
            for (Names.Field field : scope.names.fields) {
                columns.putIfAbsent(field.name(), field.table + "." + field.name());
            }
        }
        return columns;
    }
}
