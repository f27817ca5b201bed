package io.colonnade.formats.parquet;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.formats.values.Conversion;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** A field of a file's schema, which the footer lists depth first. */
final class SchemaNode {
    private static final int DEEPEST = 100;

    final SchemaElement element;
    final List<SchemaNode> children = new ArrayList<>();
    /** The levels that an entry has at least if this field is present, and if it repeats this field. */
    final int definition;

    final int repetition;
    /** The numbers of the primitive columns under this field: from the first to just before the end. */
    final int firstLeaf;

    final int leafEnd;
    /** Present for a primitive of a type that we have. */
    final @Nullable Conversion conversion;

    private SchemaNode(Iterator<SchemaElement> elements, @Nullable SchemaNode parent, int firstLeaf, int depth) {
        if (depth > DEEPEST) {
            throw new SqlError(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "a Parquet column is nested more than " + DEEPEST + " deep");
        }
        element = elements.next();
        definition = parent == null
                ? 0
                : parent.definition + (element.repetition_type == FieldRepetitionType.REQUIRED ? 0 : 1);
        repetition = parent == null ? 0 : parent.repetition + (isRepeated() ? 1 : 0);
        this.firstLeaf = firstLeaf;
        boolean primitive = parent != null && element.num_children == 0 && element.type != null;
        int next = primitive ? firstLeaf + 1 : firstLeaf;
        for (int i = 0; i < element.num_children; i++) {
            children.add(new SchemaNode(elements, this, next, depth + 1));
            next = children.get(i).leafEnd;
        }
        leafEnd = next;
        conversion = primitive ? LeafTypes.of(element) : null;
    }

    static SchemaNode root(List<SchemaElement> elements) {
        return new SchemaNode(elements.iterator(), null, 0, 0);
    }

    boolean isRepeated() {
        return element.repetition_type == FieldRepetitionType.REPEATED;
    }

    boolean isFlat() {
        return children.isEmpty() && repetition == 0;
    }

    boolean isList() {
        return wrapsRepeated()
                && (element.converted_type == ConvertedType.LIST
                        || (element.logicalType != null && element.logicalType.isSetLIST()));
    }

    boolean isMap() {
        return wrapsRepeated()
                && (element.converted_type == ConvertedType.MAP
                        || element.converted_type == ConvertedType.MAP_KEY_VALUE
                        || (element.logicalType != null && element.logicalType.isSetMAP()));
    }

    List<SchemaNode> leaves() {
        return children.isEmpty()
                ? List.of(this)
                : children.stream().flatMap(child -> child.leaves().stream()).toList();
    }

    /** The name of a type in this field that we lack, if there is one. */
    @Nullable
    String lacking() {
        if (children.isEmpty()
                ? conversion == null
                : element.logicalType != null && element.logicalType.isSetVARIANT()) {
            return LeafTypes.describe(element);
        }
        return children.stream()
                .flatMap(child -> Stream.ofNullable(child.lacking()))
                .findFirst()
                .orElse(null);
    }

    private boolean wrapsRepeated() {
        return children.size() == 1 && children.get(0).isRepeated();
    }
}
