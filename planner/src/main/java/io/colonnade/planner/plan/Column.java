package io.colonnade.planner.plan;

import io.colonnade.planner.types.SqlType;

/** A column that one plan node defines and those above it read. Two columns are equal only if they are one object. */
public final class Column implements Expr {
    private final String name;
    private final SqlType type;

    public Column(String name, SqlType type) {
        this.name = name;
        this.type = type;
    }

    public String name() {
        return name;
    }

    @Override
    public SqlType type() {
        return type;
    }

    /** Another column of the same name and type. */
    public Column copy() {
        return new Column(name, type);
    }

    @Override
    public String toString() {
        return name;
    }
}
