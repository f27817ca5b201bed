package io.colonnade.planner.types;

import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.Kind;

/** Stands for other types in a function's declaration. No value has such a type. */
public final class Polymorphic extends SqlType {
    /** Any type, whatever the other arguments are. */
    public static final SqlType ANY = new Polymorphic("any");
    /** The type that all such arguments, and the elements of all {@link #ARRAY} arguments, have in common. */
    public static final SqlType ELEMENT = new Polymorphic("anyelement");
    /** An array of {@link #ELEMENT}. */
    public static final SqlType ARRAY = new Polymorphic("anyarray");
    /** Like {@link #ANY}, but not an array. */
    public static final SqlType NON_ARRAY = new Polymorphic("anynonarray");
    /** An {@link #ELEMENT} that is an enum. */
    public static final SqlType ENUM = new Polymorphic("anyenum");

    /** A row of any fields. */
    public static final SqlType RECORD = new Polymorphic("record");

    private final String name;

    private Polymorphic(String name) {
        super(TypeId.VOID);
        this.name = name;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    boolean hasSameModifiers(SqlType other) {
        return other == this;
    }

    @Override
    public Kind kind() {
        throw noValues();
    }

    @Override
    public Object parse(String text, TimeContext context) {
        throw noValues();
    }

    @Override
    public String format(Object value, TimeContext context) {
        throw noValues();
    }

    private IllegalStateException noValues() {
        return new IllegalStateException(name + " has no values");
    }
}
