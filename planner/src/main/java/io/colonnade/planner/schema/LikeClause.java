package io.colonnade.planner.schema;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.CheckDefinition;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.catalog.StoredExpression;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.catalog.ViewDefinition;
import io.colonnade.planner.syntax.SchemaCommand;
import io.colonnade.storage.transaction.LockMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The LIKE of a CREATE TABLE: copies another table's columns to a draft, and what else it is asked to include. */
final class LikeClause {
    private final CatalogEditor editor;
    private final TableDesign design;
    private final TableDefinition.Draft draft;
    private final TableDefinition source;
    private final Set<SchemaCommand.Like.Part> included;

    /** Each copy's ordinal, by that of its source. */
    private final Map<Integer, Integer> places = new HashMap<>();

    LikeClause(SchemaCommand.Like like, TableDesign design, CatalogEditor editor) {
        this.editor = editor;
        this.design = design;
        draft = design.draft;
        if (editor.namespace().relation(like.table()) instanceof ViewDefinition) {
            throw SqlError.unsupported("LIKE a view")
                    .withHint("Use CREATE TABLE ... AS TABLE view WITH NO DATA.")
                    .at(like.table().token());
        }
        source = editor.namespace().table(like.table());
        included = like.included();
        editor.lock(source.id(), LockMode.SHARE);
    }

    void addColumns() {
        for (ColumnDefinition column : source.columns()) {
            places.put(
                    column.ordinal(),
                    design.addColumn(column.name(), column.type()).ordinal());
        }
        for (ColumnDefinition column : source.columns()) {
            ColumnDefinition copy = draft.columns.get(placeOf(column.ordinal())).withNotNull(column.notNull());
            draft.replace(withRule(copy, column));
            copyComment(source.id(), column.ordinal(), draft.id, copy.ordinal());
        }
    }

    /** Comes after all of the new table's columns, since an index on an expression adds a hidden one. */
    void addChecksAndIndexes() {
        if (included.contains(SchemaCommand.Like.Part.CONSTRAINTS)) {
            for (CheckDefinition check : source.checks()) {
                CheckDefinition copy = new CheckDefinition(editor.newId(), check.name(), moved(check.condition()));
                design.addCheck(copy);
                copyComment(check.id(), Catalog.WHOLE_OBJECT, copy.id(), Catalog.WHOLE_OBJECT);
            }
        }
        for (IndexDefinition index : source.indexes()) {
            if (included.contains(SchemaCommand.Like.Part.INDEXES)
                    && index.role() != IndexDefinition.Role.FOREIGN_KEY) {
                copyComment(index.id(), Catalog.WHOLE_OBJECT, design.addIndex(copyOf(index)), Catalog.WHOLE_OBJECT);
            }
        }
    }

    private ColumnDefinition withRule(ColumnDefinition copy, ColumnDefinition column) {
        if (column.isIdentity()) {
            return included.contains(SchemaCommand.Like.Part.IDENTITY)
                    ? copy.withSource(
                            column.source(),
                            null,
                            new Sequences(editor).createLike(draft.build(), copy, column.sequenceId()))
                    : copy;
        }
        StoredExpression rule = column.expression();
        return included.contains(
                        column.isComputed() ? SchemaCommand.Like.Part.GENERATED : SchemaCommand.Like.Part.DEFAULTS)
                ? copy.withSource(column.source(), rule == null ? null : moved(rule), column.sequenceId())
                : copy;
    }

    private IndexDefinition copyOf(IndexDefinition index) {
        // Hidden columns are computed in order, and an expression runs only where the predicate holds.
        int predicate =
                index.isPartial() ? addHidden(source.column(index.predicateColumn())) : IndexDefinition.NO_PREDICATE;
        List<Integer> columns = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (int ordinal : index.columns()) {
            ColumnDefinition column = source.column(ordinal);
            columns.add(column.isVisible() ? placeOf(ordinal) : addHidden(column));
            names.add(
                    column.isVisible()
                            ? column.name()
                            : TableDesign.keyName(requireNonNull(column.expression())
                                    .definition()
                                    .tree()));
        }
        String name = index.role() == IndexDefinition.Role.PRIMARY_KEY
                ? editor.chooseName(draft.build(), List.of(), "pkey")
                : editor.chooseName(draft.build(), names, index.isConstraint() ? "key" : "idx");

        return new IndexDefinition(
                editor.newId(), name, index.role(), columns, predicate, index.nullsNotDistinct(), index.timing());
    }

    private int addHidden(ColumnDefinition column) {
        return design.addHidden(moved(requireNonNull(column.expression())), column.type());
    }

    private StoredExpression moved(StoredExpression expression) {
        Map<String, Integer> columns = new LinkedHashMap<>(expression.columns());
        columns.replaceAll((name, ordinal) -> placeOf(ordinal));
        editor.dependOn(expression.sources());
        return new StoredExpression(expression.definition(), expression.tableName(), columns, expression.sources());
    }

    private int placeOf(int ordinal) {
        return requireNonNull(places.get(ordinal));
    }

    private void copyComment(int id, int column, int copyId, int copyColumn) {
        if (included.contains(SchemaCommand.Like.Part.COMMENTS)) {
            editor.comment(copyId, copyColumn, editor.catalog().comment(id, column));
        }
    }
}
