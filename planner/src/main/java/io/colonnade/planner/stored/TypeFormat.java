package io.colonnade.planner.stored;

import io.colonnade.planner.types.EnumType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.RowType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.ByteWriter;
import java.util.Arrays;
import java.util.List;

/** A type is its SQL name and modifiers, or a word of its own and its parts. */
final class TypeFormat {
    private TypeFormat() {}

    static void write(SqlType type, ByteWriter out) {
        if (type.id() == TypeId.ARRAY) {
            write(type.element(), out.text("array"));
        } else if (type instanceof EnumType labelled) {
            out.text("enum").text(type.name()).number(type.oid());
            Lists.write(labelled.labels(), out, out::text);
            labelled.labels().forEach(label -> out.number((Long) type.encode(label)));
        } else if (type instanceof RowType row) {
            Lists.write(row.names(), out.text("record"), out::text);
            row.fields().forEach(field -> write(field, out));
        } else if (type.id() == TypeId.NUMERIC && type.precision() == SqlType.NONE && type.scale() >= 0) {
            out.text("scaled").number(type.scale());
        } else {
            String name = type.id() == TypeId.CHAR && type.length() <= 0 ? "bpchar" : type.name();
            int open = name.indexOf('(');
            int close = name.indexOf(')');
            out.text(open < 0 ? name : name.substring(0, open) + name.substring(close + 1));
            List<String> modifiers = open < 0
                    ? List.of()
                    : List.of(name.substring(open + 1, close).split(",", -1));
            Lists.write(modifiers, out, modifier -> out.number(Integer.parseInt(modifier)));
        }
    }

    static SqlType read(ByteReader in) {
        String name = in.text();
        return switch (name) {
            case "array" -> Types.arrayOf(read(in));
            case "enum" -> readEnum(in);
            case "record" -> {
                List<String> names = Lists.read(in, in::text);
                yield new RowType(names, names.stream().map(field -> read(in)).toList());
            }
            case "scaled" -> Types.fixedNumeric(in.upTo(NumericType.MAX_SCALE));
            default -> builtIn(name, Lists.read(in, in::integer));
        };
    }

    private static SqlType builtIn(String name, List<Integer> modifiers) {
        SqlType type = switch (name) {
            case "void" -> Types.VOID;
            case "unknown" -> Types.UNKNOWN;
            default -> Types.named(name, modifiers);
        };
        if (type == null) {
            throw new ByteReader.Malformed("a column has the unknown type " + name);
        }
        return type;
    }

    private static SqlType readEnum(ByteReader in) {
        String name = in.text();
        int oid = in.integer();
        List<String> labels = Lists.read(in, in::text);
        long[] ranks = new long[labels.size()];
        Arrays.setAll(ranks, label -> in.number());
        return new EnumType(name, oid, labels, ranks);
    }
}
