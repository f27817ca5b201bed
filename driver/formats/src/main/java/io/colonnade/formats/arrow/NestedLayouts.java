package io.colonnade.formats.arrow;

import io.colonnade.formats.values.Nesting;
import io.colonnade.formats.values.RawValues;
import io.colonnade.planner.types.Json;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads arrays that have children. */
final class NestedLayouts {
    private NestedLayouts() {}

    /** One row's Java value. */
    private interface Rows {
        Object at(int row);
    }

    static ArrowType list(ArrowType element, int offsetWidth) {
        SqlType type = Nesting.listOf(element.type());
        return new ArrowType(
                type,
                parts -> {
                    BatchParts.Node node = parts.node(true);
                    Region ends = parts.buffer();
                    ArrowType.Values elements = element.take(parts);
                    return (from, count) -> {
                        FlatLayouts.Span span = FlatLayouts.Span.of(ends, offsetWidth, from, count);
                        Vector values = elements.read(span.start(), span.length());
                        return build(
                                type,
                                node,
                                from,
                                count,
                                row -> list(element, values, span.offsets()[row], span.offsets()[row + 1]));
                    };
                },
                element.lacking());
    }

    static ArrowType fixedList(ArrowType element, int size) {
        SqlType type = Nesting.listOf(element.type());
        return new ArrowType(
                type,
                parts -> {
                    BatchParts.Node node = parts.node(true);
                    ArrowType.Values elements = element.take(parts);
                    return (from, count) -> {
                        Vector values = elements.read(from * size, Math.multiplyExact(count, size));
                        return build(
                                type, node, from, count, row -> list(element, values, row * size, (row + 1) * size));
                    };
                },
                element.lacking());
    }

    static ArrowType listView(ArrowType element, int width) {
        SqlType type = Nesting.listOf(element.type());
        return new ArrowType(
                type,
                parts -> {
                    BatchParts.Node node = parts.node(true);
                    Region startBuffer = parts.buffer();
                    Region sizeBuffer = parts.buffer();
                    ArrowType.Values elements = element.take(parts);
                    return (from, count) -> {
                        long[] starts = FlatLayouts.integers(startBuffer, width, from, count);
                        long[] sizes = FlatLayouts.integers(sizeBuffer, width, from, count);
                        return build(
                                type,
                                node,
                                from,
                                count,
                                row -> list(element, elements.read(starts[row], Math.toIntExact(sizes[row])), 0, (int)
                                        sizes[row]));
                    };
                },
                element.lacking());
    }

    static ArrowType struct(List<String> names, List<ArrowType> fields) {
        return new ArrowType(
                Types.JSONB,
                parts -> {
                    BatchParts.Node node = parts.node(true);
                    List<ArrowType.Values> children =
                            fields.stream().map(field -> field.take(parts)).toList();
                    return (from, count) -> {
                        List<Vector> values = children.stream()
                                .map(child -> child.read(from, count))
                                .toList();
                        return build(
                                Types.JSONB,
                                node,
                                from,
                                count,
                                row -> Json.object(IntStream.range(0, fields.size())
                                        .mapToObj(i -> Nesting.member(
                                                names.get(i),
                                                fields.get(i).type(),
                                                fields.get(i).type().valueAt(values.get(i), row)))
                                        .toList()));
                    };
                },
                lacking(fields));
    }

    static ArrowType map(ArrowType key, ArrowType value) {
        return new ArrowType(
                Types.JSONB,
                parts -> {
                    BatchParts.Node node = parts.node(true);
                    Region ends = parts.buffer();
                    // The struct of each entry is never NULL.
                    parts.node(true);
                    ArrowType.Values allKeys = key.take(parts);
                    ArrowType.Values allValues = value.take(parts);
                    return (from, count) -> {
                        FlatLayouts.Span span = FlatLayouts.Span.of(ends, Integer.BYTES, from, count);
                        Vector keys = allKeys.read(span.start(), span.length());
                        Vector values = allValues.read(span.start(), span.length());
                        return build(
                                Types.JSONB,
                                node,
                                from,
                                count,
                                row -> Json.object(IntStream.range(span.offsets()[row], span.offsets()[row + 1])
                                        .mapToObj(at -> Nesting.entry(
                                                key.type(),
                                                key.type().valueAt(keys, at),
                                                value.type(),
                                                value.type().valueAt(values, at)))
                                        .toList()));
                    };
                },
                lacking(List.of(key, value)));
    }

    static ArrowType runs(ArrowType end, ArrowType value) {
        return new ArrowType(
                value.type(),
                parts -> {
                    BatchParts.Node node = parts.node(false);
                    int runs = Math.toIntExact(parts.nextLength());
                    ArrowType.Values ends = end.take(parts);
                    ArrowType.Values values = value.take(parts);
                    return (from, count) -> {
                        node.require(from, count);
                        if (count == 0) {
                            return values.read(0, 0);
                        }
                        int first = runOf(from, ends, runs);
                        int used = runOf(from + count - 1, ends, runs) - first + 1;
                        Vector usedEnds = ends.read(first, used);
                        int[] codes = new int[count];
                        for (int row = 0, run = 0; row < count; row++) {
                            run += usedEnds.getLong(run) <= from + row ? 1 : 0;
                            codes[row] = run;
                        }
                        return RawValues.pick(values.read(first, used), false, codes, count, null, new Scratch());
                    };
                },
                value.lacking());
    }

    static ArrowType dictionary(long id, int indexWidth, boolean signed, ArrowType value) {
        long mask = signed || indexWidth == Long.BYTES ? -1 : (1L << (indexWidth * Byte.SIZE)) - 1;
        return new ArrowType(
                value.type(),
                parts -> {
                    ArrowType.Values indexes = FlatLayouts.integers(parts, indexWidth);
                    return (from, count) -> {
                        Vector stored = indexes.read(from, count);
                        int[] codes = new int[count];
                        Arrays.setAll(codes, row -> Math.toIntExact(stored.getLong(row) & mask));
                        Dictionary dictionary = parts.dictionaries.get(id);
                        Vector entries = dictionary == null
                                ? new ConstantVector(value.type().kind(), null, 0)
                                : dictionary.values();
                        return RawValues.pick(entries, true, codes, count, stored.validity(), new Scratch());
                    };
                },
                value.lacking());
    }

    /** A type that is only passed over. */
    static ArrowType union(int buffers, List<ArrowType> members) {
        return new ArrowType(
                Types.TEXT,
                parts -> {
                    ArrowType.Values nulls = FlatLayouts.nulls(parts);
                    for (int i = 0; i < buffers; i++) {
                        parts.buffer();
                    }
                    members.forEach(member -> member.take(parts));
                    return nulls;
                },
                "union");
    }

    private static int runOf(long row, ArrowType.Values ends, int runs) {
        int low = 0;
        for (int high = runs - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (ends.read(middle, 1).getLong(0) > row) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    private static @Nullable String lacking(List<ArrowType> children) {
        return children.stream()
                .flatMap(child -> Stream.ofNullable(child.lacking()))
                .findFirst()
                .orElse(null);
    }

    private static Object list(ArrowType element, Vector values, int from, int to) {
        List<@Nullable Object> elements = new ArrayList<>(to - from);
        for (int at = from; at < to; at++) {
            Cancellation.poll();
            elements.add(element.type().valueAt(values, at));
        }
        return Nesting.list(element.type(), elements);
    }

    private static Vector build(SqlType type, BatchParts.Node node, long from, int count, Rows rows) {
        long[] validity = node.validity(from, count);
        VectorBuilder values = VectorBuilder.of(type.kind(), count);
        for (int row = 0; row < count; row++) {
            type.append(values, Bits.isValid(validity, row) ? rows.at(row) : null);
        }
        return values.view();
    }
}
