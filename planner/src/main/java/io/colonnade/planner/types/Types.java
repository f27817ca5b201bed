package io.colonnade.planner.types;

/** The built-in types. */
public final class Types {
    public static final SqlType BOOLEAN = new BooleanType();

    private Types() {}
}
