package io.colonnade.planner.system;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.functions.ListedRows;
import io.colonnade.planner.functions.TableFunction;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a system view, while they are listed. */
public final class ViewTable {
    /** Lists a view's rows. */
    interface Lister {
        void list(Inventory inventory, ViewTable rows);
    }

    private final List<@Nullable Object[]> rows = new ArrayList<>();

    private ViewTable() {}
    /** Reads a list of columns, each a name with a colon and a type unless it is text. */
    public static List<ColumnDefinition> columns(String text) {
        List<ColumnDefinition> columns = new ArrayList<>();
        for (String column : text.strip().split("\\s+", -1)) {
            String[] parts = (column + ":text").split(":", -1);
            SqlType type = requireNonNull(Types.named(parts[1].replace("[]", ""), List.of()));
            columns.add(ColumnDefinition.plain(
                    columns.size(), parts[0], parts[1].endsWith("[]") ? Types.arrayOf(type) : type));
        }
        return columns;
    }

    static TableFunction function(String name, String columnText, Lister lister) {
        List<ColumnDefinition> columns = columns(columnText);
        List<SqlType> types = columns.stream().map(ColumnDefinition::type).toList();
        return new TableFunction(
                name,
                List.of(),
                columns.stream().map(ColumnDefinition::name).toList(),
                types,
                (environment, arguments) -> {
                    ViewTable table = new ViewTable();
                    lister.list(new Inventory((CatalogEnvironment) environment), table);
                    return new ListedRows(types, table.rows.iterator());
                });
    }

    void add(@Nullable Object... values) {
        for (int i = 0; i < values.length; i++) {
            if (values[i] instanceof Integer number) {
                values[i] = number.longValue();
            }
        }
        rows.add(values);
    }
}
