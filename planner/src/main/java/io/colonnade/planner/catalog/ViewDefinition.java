package io.colonnade.planner.catalog;

import io.colonnade.planner.syntax.Definition;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.types.SqlType;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A view, which is bound anew at each use.
 *
 * @param columnsRead for each table's id, the ordinals of the columns that the query reads
 */
public record ViewDefinition(
        int id,
        String schema,
        String name,
        Definition<Query> query,
        List<String> columnNames,
        List<SqlType> columnTypes,
        Sources sources,
        Map<Integer, Set<Integer>> columnsRead)
        implements SchemaObject {
    @Override
    public String kind() {
        return "view";
    }

    public ViewDefinition named(String newSchema, String newName, List<String> newColumnNames) {
        return new ViewDefinition(id, newSchema, newName, query, newColumnNames, columnTypes, sources, columnsRead);
    }

    public ViewDefinition withSources(Sources known) {
        return new ViewDefinition(id, schema, name, query, columnNames, columnTypes, known, columnsRead);
    }

    public boolean reads(int tableId, int ordinal) {
        return columnsRead.getOrDefault(tableId, Set.of()).contains(ordinal);
    }
}
