package io.colonnade.planner.catalog;

import io.colonnade.planner.syntax.Definition;
import io.colonnade.planner.syntax.Expression;
import java.util.Map;

/**
 * A default, check, generation rule or index expression.
 *
 * @param tableName the table's name when the expression was written
 * @param columns the ordinal of each column that it reads, by the name that the column had then
 * @param sources the types that it names, as {@link ViewDefinition#sources}
 */
public record StoredExpression(
        Definition<Expression> definition,
        String tableName,
        Map<String, Integer> columns,
        Map<String, SchemaObject> sources) {
    public String text() {
        return definition.text();
    }

    public boolean reads(int ordinal) {
        return columns.containsValue(ordinal);
    }
}
