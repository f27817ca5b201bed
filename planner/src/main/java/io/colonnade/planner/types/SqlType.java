package io.colonnade.planner.types;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A SQL type with its modifiers. A value has two forms: the <em>physical</em> one that vectors hold (see {@link Kind}),
 * and the <em>Java</em> one that constants, parameters, boxed functions and the driver use.
 */
public abstract class SqlType {
    /** The value of a modifier that the type does not have. */
    public static final int NONE = -1;

    private final TypeId id;

    SqlType(TypeId id) {
        this.id = id;
    }

    public final TypeId id() {
        return id;
    }

    public final TypeId.Category category() {
        return id.category();
    }
    /** PostgreSQL's name for the type, with modifiers, as in an error message. */
    public String name() {
        return id.sqlName();
    }
    /** The name in {@code pg_type}, such as {@code int4}. */
    public String catalogName() {
        return id.catalogName();
    }

    public int oid() {
        return id.oid();
    }
    /** The same type without modifiers. */
    public SqlType base() {
        return this;
    }
    /** The type of a table's column that is made from an expression of this type. */
    public SqlType storable() {
        return this;
    }
    /** The declared digits of a numeric, or those after the seconds' point of a time. */
    public int precision() {
        return NONE;
    }
    /** The digits after the point that every value of a numeric has. */
    public int scale() {
        return NONE;
    }
    /** The declared length of a string. */
    public int length() {
        return NONE;
    }
    /** The type of an array's elements. */
    public SqlType element() {
        throw new IllegalStateException(name() + " is not an array");
    }

    public abstract Kind kind();
    /** From Java value to physical value. Equal Java values must give equal physical values. */
    public Object encode(Object value) {
        return value;
    }
    /** From physical value to Java value. */
    public Object decode(Object physical) {
        return physical;
    }
    /** Reads PostgreSQL's text form into a Java value, and applies the modifiers as an assignment does. */
    public abstract Object parse(String text, TimeContext context);
    /** Writes a Java value in PostgreSQL's text form. */
    public abstract String format(Object value, TimeContext context);
    /** For {@link Kind#LONG}: writes a physical value in that same form. */
    public ByteSink write(long physical, TimeContext context, ByteSink out) {
        return out.put(format(decode(physical), context));
    }

    /** Brings a Java value of the base type within the modifiers. Only an explicit cast may cut text short. */
    public Object fit(Object value, boolean explicit) {
        return value;
    }
    /** Whether the type has equality and order. */
    public boolean isComparable() {
        return true;
    }
    /** Orders two Java values as SQL does. */
    public int compare(Object left, Object right) {
        Object one = key(encode(left));
        Object other = key(encode(right));
        return one instanceof Long number
                ? Long.compare(number, (Long) other)
                : Arrays.compareUnsigned((byte[]) one, (byte[]) other);
    }
    /**
     * Whether physical order and equality (signed longs, unsigned bytes) are SQL's. A numeric of fixed scale is plain:
     * only a vector of it that has been widened to objects needs {@link #compare}.
     */
    public boolean isPlain() {
        return true;
    }
    /** For a type that is not plain: the kind, LONG or BYTES, of its {@link #key}s. */
    public Kind keyKind() {
        return isPlain() ? kind() : Kind.BYTES;
    }
    /** From physical value to a {@code Long} or {@code byte[]} whose plain order and equality are SQL's. */
    public Object key(Object physical) {
        return isPlain() ? physical : sortKey(decode(physical));
    }
    /** From Java value to bytes that sort as SQL does. No key begins with another, so keys can be concatenated. */
    public final byte[] sortKey(Object value) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        writeSortKey(value, out);
        return out.toByteArray();
    }

    void writeSortKey(Object value, ByteArrayOutputStream out) {
        Object key = key(encode(value));
        if (key instanceof Long number) {
            SortKeys.write(number, out);
        } else {
            SortKeys.write((byte[]) key, out);
        }
    }
    /** For {@link Kind#LONG}: the least physical value that the type allows. */
    public long minimum() {
        return Long.MIN_VALUE;
    }
    /** For {@link Kind#LONG}: the greatest physical value that the type allows. */
    public long maximum() {
        return Long.MAX_VALUE;
    }
    /** The Java value in a row. */
    public final @Nullable Object valueAt(Vector vector, int row) {
        Object physical = vector.get(row);
        return physical == null ? null : decode(physical);
    }
    /** Appends a Java value. */
    public final void append(VectorBuilder builder, @Nullable Object value) {
        builder.append(value == null ? null : encode(value));
    }

    final SqlError invalidText(String text) {
        return new SqlError(
                SqlState.INVALID_TEXT_REPRESENTATION,
                "invalid input syntax for type " + base().name() + ": \"" + text + "\"");
    }
    /** Compares what two types of one id may differ in. */
    boolean hasSameModifiers(SqlType other) {
        return precision() == other.precision() && scale() == other.scale() && length() == other.length();
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other == this || (other instanceof SqlType that && id == that.id && hasSameModifiers(that));
    }

    @Override
    public final int hashCode() {
        return id.ordinal() + 31 * (scale() + length());
    }

    @Override
    public final String toString() {
        return name();
    }
}
