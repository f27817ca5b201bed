package io.colonnade.formats.parquet;

import static java.util.Objects.requireNonNull;

import io.colonnade.formats.values.Nesting;
import io.colonnade.planner.files.FileColumn;
import io.colonnade.planner.types.Json;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts a nested column's values together again from the levels of its primitive columns. */
final class Assembly {
    private final List<Entries> leaves = new ArrayList<>();
    private final SchemaNode top;
    private final Part whole;

    /** Reads one value of a field, and moves all the columns under it past that value. */
    private record Part(SqlType type, Supplier<@Nullable Object> next) {}

    /** The columns may be absent if only the {@link #type} is wanted. */
    Assembly(SchemaNode top, List<ColumnPages> columns) {
        this.top = top;
        columns.forEach(column -> leaves.add(new Entries(column)));
        whole = field(top);
    }

    SqlType type() {
        return whole.type();
    }

    Vector read(int rows) {
        VectorBuilder values = VectorBuilder.of(type().kind(), rows);
        for (int row = 0; row < rows; row++) {
            type().append(values, whole.next().get());
        }
        return values.view();
    }

    private Part field(SchemaNode node) {
        if (node.isRepeated()) {
            return list(node, content(node));
        }
        Part content = content(node);
        return new Part(
                content.type(), () -> skipIfAbsent(node) ? null : content.next().get());
    }

    /** One occurrence of a field that is present. */
    private Part content(SchemaNode node) {
        if (node.children.isEmpty()) {
            SqlType type = requireNonNull(node.conversion).type();
            return new Part(type, () -> first(node).take(type));
        }
        SchemaNode inner = node.children.get(0);
        if (node.isMap() && inner.children.size() == 2) {
            return map(inner);
        } else if (node.isList() || node.isMap()) {
            // Older writers repeat the element itself, and give themselves away by its shape or name.
            boolean bare = inner.children.size() != 1
                    || inner.children.get(0).isRepeated()
                    || inner.element.name.equals("array")
                    || inner.element.name.equals(node.element.name + "_tuple");
            return list(inner, bare ? content(inner) : field(inner.children.get(0)));
        }
        List<String> names = FileColumn.distinctNames(
                node.children.stream().map(child -> child.element.name).toList());
        List<Part> fields = node.children.stream().map(this::field).toList();
        return new Part(Types.JSONB, () -> {
            List<Json.Member> members = new ArrayList<>();
            for (Part field : fields) {
                members.add(Nesting.member(
                        names.get(members.size()), field.type(), field.next().get()));
            }
            return Json.object(members);
        });
    }

    private Part list(SchemaNode repeated, Part element) {
        return new Part(Nesting.listOf(element.type()), () -> {
            List<@Nullable Object> elements = new ArrayList<>();
            repeat(repeated, () -> elements.add(element.next().get()));
            return Nesting.list(element.type(), elements);
        });
    }

    private Part map(SchemaNode repeated) {
        Part key = field(repeated.children.get(0));
        Part value = field(repeated.children.get(1));
        return new Part(Types.JSONB, () -> {
            List<Json.Member> entries = new ArrayList<>();
            repeat(
                    repeated,
                    () -> entries.add(Nesting.entry(
                            key.type(),
                            key.next().get(),
                            value.type(),
                            value.next().get())));
            return Json.object(entries);
        });
    }

    private void repeat(SchemaNode repeated, Runnable readOne) {
        if (!skipIfAbsent(repeated)) {
            do {
                Cancellation.poll();
                readOne.run();
            } while (first(repeated).repeats(repeated));
        }
    }

    private boolean skipIfAbsent(SchemaNode node) {
        boolean absent = first(node).definition() < node.definition;
        for (int leaf = node.firstLeaf; absent && leaf < node.leafEnd; leaf++) {
            leaves.get(leaf - top.firstLeaf).advance();
        }
        return absent;
    }

    private Entries first(SchemaNode node) {
        return leaves.get(node.firstLeaf - top.firstLeaf);
    }

    /** A primitive column, an entry at a time. */
    private static final class Entries {
        private final ColumnPages pages;
        private Vector values = new ConstantVector(Kind.LONG, null, 0);
        private int next;

        Entries(ColumnPages pages) {
            this.pages = pages;
        }

        boolean repeats(SchemaNode node) {
            return hasNext() && pages.repetitions[next] == node.repetition;
        }

        int definition() {
            return pages.definitions[place()];
        }

        @Nullable
        Object take(SqlType type) {
            int place = advance();
            return type.valueAt(values, place);
        }

        int advance() {
            next = place() + 1;
            return next - 1;
        }

        private int place() {
            if (!hasNext()) {
                throw ColumnPages.tooFewValues();
            }
            return next;
        }

        private boolean hasNext() {
            if (next == values.size() && pages.available() > 0) {
                values = pages.read(pages.available());
                next = 0;
            }
            return next < values.size();
        }
    }
}
