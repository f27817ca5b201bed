package io.colonnade.planner.catalog;

import io.colonnade.planner.syntax.Definition;
import io.colonnade.planner.syntax.Expression;
import java.util.Map;

/**
 * A default, check, generation rule or index expression.
 *
 * @param tableName the table's name when the expression was written
 * @param columns the ordinal of each column that it reads, by the name that the column had then
 */
public record StoredExpression(
        Definition<Expression> definition, String tableName, Map<String, Integer> columns, Sources sources) {
    public String text() {
        return definition.text();
    }

    public boolean reads(int ordinal) {
        return columns.containsValue(ordinal);
    }
}
