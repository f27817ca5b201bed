package io.colonnade.planner.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Computes expressions as columns beside those of a plan, for the operators that read only columns. */
public final class Projector {
    private final Plan input;
    private final Set<Column> available;
    private final Map<Column, Expr> added = new LinkedHashMap<>();
    private final Map<Expr, Column> known = new HashMap<>();

    public Projector(Plan input) {
        this.input = input;
        this.available = new HashSet<>(input.outputs());
    }

    public Column column(Expr value) {
        if (value instanceof Column column && available.contains(column)) {
            return column;
        }
        Column column = known.get(value);
        return column == null || Exprs.isVolatile(value) ? define(new Column("expr", value.type()), value) : column;
    }

    public @Nullable Column optional(@Nullable Expr value) {
        return value == null ? null : column(value);
    }

    public List<Column> columns(List<Expr> values) {
        List<Column> columns = new ArrayList<>(values.size());
        for (Expr value : values) {
            columns.add(column(value));
        }
        return columns;
    }

    public Column define(Column column, Expr value) {
        if (available.add(column)) {
            added.put(column, value);
            known.put(value, column);
        }
        return column;
    }

    public Plan plan() {
        return Plans.extend(input, added);
    }

    /** Just the columns that were added, and these others. */
    public Plan planWith(Collection<Column> needed) {
        List<Column> outputs = new ArrayList<>(new LinkedHashSet<>(needed));
        List<Expr> values = new ArrayList<>();
        for (Column column : outputs) {
            values.add(added.getOrDefault(column, column));
        }
        return new Plan.Project(input, outputs, values);
    }
}
