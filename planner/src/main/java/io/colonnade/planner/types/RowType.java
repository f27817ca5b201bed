package io.colonnade.planner.types;

import io.colonnade.error.SqlError;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.Kind;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** {@code record}, the type of {@code ROW(...)} and of a whole row: an unmodifiable {@code List} of Java values. */
public final class RowType extends SqlType {
    private final List<String> names;
    private final List<SqlType> fields;

    public RowType(List<String> names, List<SqlType> fields) {
        super(TypeId.RECORD);
        this.names = List.copyOf(names);
        this.fields = List.copyOf(fields);
    }

    public List<String> names() {
        return names;
    }

    public List<SqlType> fields() {
        return fields;
    }

    @Override
    boolean hasSameModifiers(SqlType other) {
        return names.equals(((RowType) other).names) && fields.equals(((RowType) other).fields);
    }

    @Override
    public Kind kind() {
        return Kind.OBJECT;
    }

    @Override
    public Object parse(String text, TimeContext context) {
        throw SqlError.unsupported("reading a record from text");
    }

    @Override
    public String format(Object value, TimeContext context) {
        StringJoiner out = new StringJoiner(",", "(", ")");
        List<@Nullable Object> values = ArrayType.elements(value);
        for (int i = 0; i < fields.size(); i++) {
            Object field = values.get(i);
            out.add(field == null ? "" : quoted(fields.get(i).format(field, context)));
        }
        return out.toString();
    }

    private static String quoted(String text) {
        boolean plain = !text.isEmpty() && text.chars().noneMatch(c -> "\"\\(), \t\n\r\f\u000B".indexOf(c) >= 0);
        return plain ? text : '"' + text.replace("\\", "\\\\").replace("\"", "\"\"") + '"';
    }

    @Override
    public boolean isComparable() {
        return fields.stream().allMatch(SqlType::isComparable);
    }

    @Override
    public boolean isPlain() {
        return false;
    }

    @Override
    void writeSortKey(Object value, ByteArrayOutputStream out) {
        List<@Nullable Object> values = ArrayType.elements(value);
        for (int i = 0; i < fields.size(); i++) {
            Object field = values.get(i);
            out.write(field == null ? 2 : 1);
            if (field != null) {
                fields.get(i).writeSortKey(field, out);
            }
        }
    }
}
