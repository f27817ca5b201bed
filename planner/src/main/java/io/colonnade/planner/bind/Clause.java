package io.colonnade.planner.bind;

/** Where an expression stands, which decides what it may contain. */
public enum Clause {
    SELECT("SELECT"),
    ORDER_BY("ORDER BY"),
    HAVING("HAVING"),
    WINDOW("window definitions"),
    GROUP_BY("GROUP BY"),
    WHERE("WHERE"),
    JOIN_ON("JOIN conditions"),
    FROM("FROM clause of their own query level"),
    LIMIT("LIMIT"),
    VALUES("VALUES"),
    UPDATE_SET("UPDATE"),
    RETURNING("RETURNING"),
    CHECK("check constraints"),
    DEFAULT("DEFAULT expressions"),
    INDEX("index expressions"),
    GENERATED("column generation expressions");

    final String description;

    Clause(String description) {
        this.description = description;
    }

    boolean allowsAggregates() {
        return compareTo(WINDOW) <= 0;
    }

    boolean allowsWindows() {
        return this == SELECT || this == ORDER_BY;
    }

    boolean allowsSubqueries() {
        return compareTo(CHECK) < 0;
    }

    /** Whether no expression here is ever matched against another, so that its literals' values do not matter. */
    boolean allowsLifting() {
        return compareTo(WHERE) >= 0 && allowsSubqueries();
    }
}
