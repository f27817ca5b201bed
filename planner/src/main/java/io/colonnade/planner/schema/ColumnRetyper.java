package io.colonnade.planner.schema;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.Binder;
import io.colonnade.planner.bind.Clause;
import io.colonnade.planner.bind.Scope;
import io.colonnade.planner.catalog.CheckDefinition;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.ForeignKeyDefinition;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.catalog.StoredExpression;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.catalog.ViewDefinition;
import io.colonnade.planner.functions.Casts;
import io.colonnade.planner.functions.Coercion;
import io.colonnade.planner.parse.Parser;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.syntax.Alteration;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.ParsedStatement;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.write.StoredExpressions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** ALTER COLUMN ... TYPE, on a locked table: converts the rows, and checks again what depends on the column. */
final class ColumnRetyper {
    private final CatalogEditor editor;
    private final TableDefinition table;
    private final ParsedStatement statement;
    private final TableDefinition.Draft draft;
    private final TableStorage storage;

    ColumnRetyper(CatalogEditor editor, TableDefinition table, ParsedStatement statement) {
        this.editor = editor;
        this.table = table;
        this.statement = statement;
        draft = table.draft();
        storage = new TableStorage(editor);
    }

    /** All of a statement's changes happen in one copy of the rows, so that each USING reads the old values. */
    void setTypes(List<Alteration.SetType> actions) {
        Plan.Scan scan = TableStorage.scan(table);
        List<Expr> values = new ArrayList<>(scan.outputs());
        Set<Integer> retyped = new HashSet<>();
        for (Alteration.SetType action : actions) {
            ColumnDefinition column = table.column(action.column());
            if (!retyped.add(column.ordinal())) {
                throw SqlError.unsupported("altering the type of column \"" + column.name() + "\" twice");
            }
            requireUnused(column);
            SqlType type = editor.type(action.type());
            draft.replace(withType(column, type));
            values.set(column.ordinal(), converted(action, scan, column.withType(type)));
            requireConditionsSuit(scan.outputs(), column.ordinal(), type);
        }
        retypeIndexes(values);
        TableDefinition changed = draft.build();
        StoredExpressions.bindAll(changed, editor.context);
        storage.rewrite(changed, scan, values);
        validate(retyped);
    }

    private ColumnDefinition withType(ColumnDefinition column, SqlType type) {
        StoredExpression rule = column.expression();
        if (column.isIdentity()) {
            new Sequences(editor).alter(editor.catalog().sequence(column.sequenceId()), type, Sequences.NO_OPTIONS);
        }
        if (rule == null || column.isComputed()) {
            return column.withType(type);
        } else if (!Casts.exists(column.type(), type, Coercion.ASSIGNMENT)) {
            throw new SqlError(
                    SqlState.DATATYPE_MISMATCH,
                    "default for column \"" + column.name() + "\" cannot be cast automatically to type " + type.base());
        }
        return column.withType(type).withSource(column.source(), keepingType(rule, column.type(), type), 0);
    }

    /** A quoted default was read as the column's old type, so {@code '007'} of an integer becomes the text {@code 7}. */
    private static StoredExpression keepingType(StoredExpression rule, SqlType old, SqlType type) {
        TypeId id = (old.id() == TypeId.ARRAY ? old.element() : old).id();
        if (!(rule.definition().tree() instanceof Expression.Literal literal)
                || literal.number()
                || old.base().equals(type.base())
                || id == TypeId.ENUM
                || id.category() == TypeId.Category.STRING) {
            return rule;
        }
        return new StoredExpression(
                Parser.expression(rule.text() + "::" + old.base()), rule.tableName(), rule.columns(), rule.sources());
    }

    /** An index's expression may now give another type. The writer computes its values anew. */
    private void retypeIndexes(List<Expr> values) {
        List<Column> layout = StoredExpressions.layout(draft.build());
        for (ColumnDefinition column : table.storedColumns()) {
            if (column.source() == ColumnDefinition.Source.INDEXED_EXPRESSION) {
                StoredExpression stored = requireNonNull(column.expression());
                SqlType type = new CheckedExpression(stored, StoredExpressions.value(stored, layout, editor.context))
                        .indexedType();
                draft.replace(column.withType(type));
                values.set(column.ordinal(), new Expr.Constant(type, null));
            }
        }
        for (IndexDefinition index : draft.indexes) {
            TableDesign.requireOrdered(index, draft);
        }
    }

    private void validate(Set<Integer> retyped) {
        TableDefinition changed = editor.catalog().table(table.id());
        for (CheckDefinition check : changed.checks()) {
            if (!Collections.disjoint(check.condition().columns().values(), retyped)) {
                storage.validate(changed, check.id());
            }
        }
        for (TableDefinition child : editor.catalog().tables()) {
            for (ForeignKeyDefinition key : child.foreignKeys()) {
                if ((child.id() == table.id() && !Collections.disjoint(key.columns(), retyped))
                        || (key.parentId() == table.id() && !Collections.disjoint(key.parentColumns(), retyped))) {
                    TableDefinition parent = editor.catalog().table(key.parentId());
                    editor.lockRows(child);
                    editor.lockRows(parent);
                    ForeignKeyDesign.requireCompatible(child, key, parent);
                    storage.validate(child, key.id());
                }
            }
        }
    }

    /** Conditions are kept as text, but a literal in one has had its type since it was first bound, as in PostgreSQL. */
    private void requireConditionsSuit(List<Column> layout, int ordinal, SqlType type) {
        if (layout.get(ordinal).type().id() == TypeId.VARCHAR) {
            // PostgreSQL compares these through a cast to text, which any type has.
            return;
        }
        Deque<Expr> parts = new ArrayDeque<>();
        for (CheckDefinition check : table.checks()) {
            parts.add(StoredExpressions.bind(check.condition(), layout, null, editor.context));
        }
        for (ColumnDefinition other : table.storedColumns()) {
            if (other.isComputed()) {
                parts.add(StoredExpressions.bind(requireNonNull(other.expression()), layout, other, editor.context));
            }
        }
        for (Expr part = parts.poll(); part != null; part = parts.poll()) {
            parts.addAll(part.operands());
            if (part instanceof Expr.Compare || part instanceof Expr.InList) {
                List<Expr> others = new ArrayList<>(part.operands());
                if (others.remove(layout.get(ordinal))) {
                    SqlType compared = others.isEmpty()
                            ? layout.get(ordinal).type()
                            : others.get(0).type();
                    if (others.stream().noneMatch(other -> Exprs.readsAny(other, layout))
                            && !Casts.exists(type, compared, Coercion.IMPLICIT)
                            && !Casts.exists(compared, type, Coercion.IMPLICIT)) {
                        throw new SqlError(
                                        SqlState.UNDEFINED_FUNCTION,
                                        "operator does not exist between " + type.base() + " and " + compared.base())
                                .withHint(
                                        "Drop the check or index that compares the column, and add it again afterwards.");
                    }
                }
            }
        }
    }

    private Expr converted(Alteration.SetType action, Plan.Scan scan, ColumnDefinition target) {
        Binder binder = editor.context.binder(statement.literals(), editor.namespace());
        Expr value = scan.outputs().get(target.ordinal());
        if (action.using() != null) {
            List<Column> visible = new ArrayList<>();
            table.columns().forEach(column -> visible.add(scan.outputs().get(column.ordinal())));
            Scope scope = binder.newScope();
            scope.addTable(table.name(), visible);
            value = binder.expression(action.using(), scope, Clause.GENERATED);
        }
        if (value.type().id() != TypeId.UNKNOWN && !Casts.exists(value.type(), target.type(), Coercion.ASSIGNMENT)) {
            throw new SqlError(
                            SqlState.DATATYPE_MISMATCH,
                            "column \"" + target.name() + "\" cannot be cast automatically to type "
                                    + target.type().base())
                    .withHint("You might need to specify \"USING " + target.name() + "::" + target.type() + "\".");
        }
        return binder.assign(
                value, target.type(), target.name(), action.column().token());
    }

    private void requireUnused(ColumnDefinition column) {
        for (ViewDefinition view : editor.viewsUsing(table.id())) {
            if (view.reads(table.id(), column.ordinal())) {
                throw new SqlError(
                                SqlState.FEATURE_NOT_SUPPORTED, "cannot alter type of a column used by a view or rule")
                        .withDetail("View " + view.name() + " depends on column \"" + column.name() + "\".");
            }
        }
        for (ColumnDefinition other : table.columns()) {
            if (other.isComputed() && requireNonNull(other.expression()).reads(column.ordinal())) {
                throw new SqlError(
                        SqlState.FEATURE_NOT_SUPPORTED, "cannot alter type of a column used by a generated column");
            }
        }
    }
}
