package io.colonnade.planner.types;

import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.resource.Cancellation;
import io.colonnade.resource.Heap;
import io.colonnade.storage.vector.Kind;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A one-dimensional array, numbered from one: an unmodifiable {@code List} of its elements' Java values. */
public final class ArrayType extends SqlType {
    private final SqlType element;

    ArrayType(SqlType element) {
        super(TypeId.ARRAY);
        this.element = element;
    }
    /** The Java value of an array with these elements, which must not change afterwards. */
    public static List<@Nullable Object> valueOf(List<? extends @Nullable Object> elements) {
        return Collections.<@Nullable Object>unmodifiableList(elements);
    }
    /** The elements of an array's Java value. */
    @SuppressWarnings("unchecked")
    public static List<@Nullable Object> elements(Object value) {
        return (List<@Nullable Object>) value;
    }

    private static void requireRoomFor(Object value) {
        Heap.requireValue((long) Integer.BYTES * elements(value).size());
    }

    /** Converts each element that is not NULL. */
    public static List<@Nullable Object> map(Object value, UnaryOperator<Object> conversion) {
        List<@Nullable Object> converted = new ArrayList<>();
        for (Object next : elements(value)) {
            Cancellation.poll();
            converted.add(next == null ? null : conversion.apply(next));
        }
        return valueOf(converted);
    }

    @Override
    public String name() {
        return element.name() + "[]";
    }

    @Override
    public String catalogName() {
        return "_" + element.catalogName();
    }

    @Override
    public int oid() {
        return element.id() == TypeId.ENUM ? element.oid() + 1 : element.id().arrayOid();
    }

    @Override
    public SqlType base() {
        return new ArrayType(element.base());
    }

    @Override
    public SqlType storable() {
        return new ArrayType(element.storable());
    }

    @Override
    public SqlType element() {
        return element;
    }

    @Override
    boolean hasSameModifiers(SqlType other) {
        return element.equals(other.element());
    }

    @Override
    public Kind kind() {
        return Kind.OBJECT;
    }
    // Enum elements are held as ranks, so that they follow a label that is renamed.
    @Override
    public Object encode(Object value) {
        requireRoomFor(value);
        return element.id() == TypeId.ENUM ? map(value, element::encode) : value;
    }

    @Override
    public Object decode(Object physical) {
        requireRoomFor(physical);
        return element.id() == TypeId.ENUM ? map(physical, element::decode) : physical;
    }

    @Override
    public Object parse(String text, TimeContext context) {
        return map(ArrayText.split(text), next -> element.parse((String) next, context));
    }

    @Override
    public String format(Object value, TimeContext context) {
        StringJoiner out = new StringJoiner(",", "{", "}");
        for (Object next : elements(value)) {
            Heap.requireValue(out.length());
            out.add(next == null ? "NULL" : ArrayText.quoted(element.format(next, context)));
        }
        return out.toString();
    }

    @Override
    public Object fit(Object value, boolean explicit) {
        return map(value, next -> element.fit(next, explicit));
    }

    @Override
    public boolean isComparable() {
        return element.isComparable();
    }

    @Override
    public boolean isPlain() {
        return false;
    }

    @Override
    void writeSortKey(Object value, ByteArrayOutputStream out) {
        for (Object next : elements(value)) {
            out.write(next == null ? 2 : 1);
            if (next != null) {
                element.writeSortKey(next, out);
            }
        }
        out.write(0);
    }
}
