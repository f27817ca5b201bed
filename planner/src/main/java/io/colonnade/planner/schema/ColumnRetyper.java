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
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.catalog.ViewDefinition;
import io.colonnade.planner.functions.Casts;
import io.colonnade.planner.functions.Coercion;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.syntax.Alteration;
import io.colonnade.planner.syntax.ParsedStatement;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.write.StoredExpressions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** ALTER COLUMN ... TYPE, on a locked table: converts the rows, and checks again what depends on the column. */
final class ColumnRetyper {
    private final CatalogEditor editor;
    private final TableDefinition table;
    private final ParsedStatement statement;

    ColumnRetyper(CatalogEditor editor, TableDefinition table, ParsedStatement statement) {
        this.editor = editor;
        this.table = table;
        this.statement = statement;
    }

    void setType(Alteration.SetType action) {
        TableDefinition.Draft draft = table.draft();
        TableStorage storage = new TableStorage(editor);
        ColumnDefinition column = table.column(action.column());
        int ordinal = column.ordinal();
        requireUnused(column);
        SqlType type = editor.type(action.type());
        if (column.expression() != null
                && !column.isComputed()
                && !Casts.exists(column.type(), type, Coercion.ASSIGNMENT)) {
            throw new SqlError(
                    SqlState.DATATYPE_MISMATCH,
                    "default for column \"" + column.name() + "\" cannot be cast automatically to type " + type.base());
        }
        Plan.Scan scan = TableStorage.scan(table);
        List<Expr> values = new ArrayList<>(scan.outputs());
        values.set(ordinal, converted(action, scan, column.withType(type)));
        draft.replace(column.withType(type));
        if (column.isIdentity()) {
            new Sequences(editor).alter(editor.catalog().sequence(column.sequenceId()), type, Sequences.NO_OPTIONS);
        }
        TableDefinition changed = draft.build();
        StoredExpressions.bindAll(changed, editor.context);
        requireConditionsSuit(scan.outputs(), ordinal, type);
        storage.rewrite(changed, new Plan.Project(scan, StoredExpressions.layout(changed), values));
        changed = editor.catalog().table(table.id());
        for (CheckDefinition check : changed.checks()) {
            if (check.condition().reads(ordinal)) {
                storage.validate(changed, check.id());
            }
        }
        for (TableDefinition child : editor.catalog().tables()) {
            for (ForeignKeyDefinition key : child.foreignKeys()) {
                if ((child.id() == table.id() && key.columns().contains(ordinal))
                        || (key.parentId() == table.id() && key.parentColumns().contains(ordinal))) {
                    editor.lockRows(child);
                    editor.lockRows(editor.catalog().table(key.parentId()));
                    ForeignKeyDesign.requireCompatible(
                            child, key, editor.catalog().table(key.parentId()));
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
        for (ColumnDefinition other : table.storedColumns()) {
            if (other.isComputed() && requireNonNull(other.expression()).reads(column.ordinal())) {
                if (other.isVisible()) {
                    throw new SqlError(
                            SqlState.FEATURE_NOT_SUPPORTED, "cannot alter type of a column used by a generated column");
                }
                // Any other result's type could change with the column's, and the index would then hold rounded values.
                if (other.type().id() != TypeId.BOOLEAN && other.type().id() != TypeId.TEXT) {
                    throw SqlError.unsupported(
                            "changing the type of a column that the index expression " + other.name() + " reads");
                }
            }
        }
    }
}
