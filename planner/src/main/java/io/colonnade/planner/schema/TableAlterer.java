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
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.catalog.ViewDefinition;
import io.colonnade.planner.functions.Casts;
import io.colonnade.planner.functions.Coercion;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.syntax.Alteration;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Fragment;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.ParsedStatement;
import io.colonnade.planner.syntax.SchemaCommand;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.write.StoredExpressions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One action of an ALTER TABLE, or a CREATE INDEX, on a table that it locks. */
final class TableAlterer {
    private final CatalogEditor editor;
    private final ParsedStatement statement;
    private final TableStorage storage;
    private final TableDefinition table;
    private final TableDefinition.Draft draft;
    private final TableDesign design;

    TableAlterer(CatalogEditor editor, TableDefinition table, ParsedStatement statement) {
        this.editor = editor;
        this.statement = statement;
        this.table = table;
        editor.lockRows(table);
        editor.context.pendingChecks().requireNone(table, "ALTER TABLE");
        storage = new TableStorage(editor);
        draft = table.draft();
        design = new TableDesign(draft, editor, statement);
    }

    void createIndex(SchemaCommand.CreateIndex command) {
        Name method = command.method();
        if (method != null && !method.text().equals("btree") && !method.text().equals("hash")) {
            throw SqlError.unsupported("the index method " + method).at(method.token());
        }
        int id = design.addIndex(command);
        if (id != 0) {
            install(List.of(id));
        }
    }

    void apply(Alteration action) {
        if (action instanceof Alteration.AddColumn add) {
            addColumn(add);
        } else if (action instanceof Alteration.DropColumn drop) {
            if (table.findColumn(drop.column().text()) != null || !drop.ifExists()) {
                new Dropper(editor, drop.cascade())
                        .dropColumn(table.id(), table.column(drop.column()).ordinal());
            }
        } else if (action instanceof Alteration.RenameColumn rename) {
            ColumnDefinition column = table.column(rename.column());
            requireFreeColumnName(rename.to(), false);
            change(column.named(rename.to().text()));
        } else if (action instanceof Alteration.SetType setType) {
            setType(setType);
        } else if (action instanceof Alteration.SetDefault setDefault) {
            setDefault(table.column(setDefault.column()), setDefault.value());
        } else if (action instanceof Alteration.SetNotNull setNotNull) {
            setNotNull(table.column(setNotNull.column()), setNotNull.notNull());
        } else if (action instanceof Alteration.AddConstraint add) {
            install(design.addConstraints(List.of(add.constraint())));
        } else if (!alterIdentity(action) && !alterConstraint(action)) {
            throw new SqlError(
                    SqlState.WRONG_OBJECT_TYPE,
                    "this ALTER action cannot be performed on table \"" + table.name() + "\"");
        }
    }

    private boolean alterIdentity(Alteration action) {
        if (action instanceof Alteration.AddIdentity add) {
            ColumnDefinition column = table.column(add.column());
            if (!column.notNull()
                    || column.source() != ColumnDefinition.Source.ORDINARY
                    || column.expression() != null) {
                throw notReady(column, "must be NOT NULL and have no default before identity can be added");
            }
            design.setIdentity(column, add.identity());
            editor.put(draft.build());
        } else if (action instanceof Alteration.AlterIdentity alter) {
            ColumnDefinition column = identityColumn(alter.column());
            new Sequences(editor).alter(editor.catalog().sequence(column.sequenceId()), alter.options());
            if (alter.always() != null) {
                change(column.withSource(TableDesign.identitySource(alter.always()), null, column.sequenceId()));
            }
        } else if (action instanceof Alteration.DropIdentity drop) {
            if (table.column(drop.column()).isIdentity() || !drop.ifExists()) {
                ColumnDefinition column = identityColumn(drop.column());
                change(column.withSource(ColumnDefinition.Source.ORDINARY, null, 0));
                new Dropper(editor, false).dropAll(List.of(editor.catalog().sequence(column.sequenceId())));
            }
        } else {
            return false;
        }
        return true;
    }

    private boolean alterConstraint(Alteration action) {
        if (action instanceof Alteration.DropConstraint drop) {
            int id = constraint(drop.constraint(), drop.ifExists());
            if (id != 0) {
                new Dropper(editor, drop.cascade()).dropPart(table.id(), id);
            }
        } else if (action instanceof Alteration.RenameConstraint rename) {
            renamePart(constraint(rename.constraint(), false), rename.to().text());
        } else if (action instanceof Alteration.ValidateConstraint validate) {
            storage.validate(table, constraint(validate.constraint(), false));
        } else if (action instanceof Alteration.AlterConstraint alter) {
            int id = constraint(alter.constraint(), false);
            if (table.foreignKeys().stream().noneMatch(key -> key.id() == id)) {
                throw new SqlError(
                        SqlState.WRONG_OBJECT_TYPE,
                        "constraint \"" + alter.constraint() + "\" is not a foreign key constraint");
            }
            draft.foreignKeys.replaceAll(key -> key.id() == id ? key.with(key.name(), alter.timing()) : key);
            editor.put(draft.build());
        } else {
            return false;
        }
        return true;
    }

    /** Renames an index or a constraint. */
    void renamePart(int id, String name) {
        if (table.indexes().stream()
                .anyMatch(index -> index.id() == id && index.role() != IndexDefinition.Role.FOREIGN_KEY)) {
            editor.claimName(table.schema(), name, false);
        }
        if (table.constraintId(name) != 0) {
            throw new SqlError(
                    SqlState.DUPLICATE_OBJECT,
                    "constraint \"" + name + "\" for relation \"" + table.name() + "\" already exists");
        }
        draft.indexes.replaceAll(index -> index.id() == id ? index.named(name) : index);
        draft.foreignKeys.replaceAll(key -> key.id() == id ? key.with(name, key.timing()) : key);
        draft.checks.replaceAll(check -> check.id() == id ? new CheckDefinition(id, name, check.condition()) : check);
        editor.put(draft.build());
    }

    private void addColumn(Alteration.AddColumn add) {
        if (requireFreeColumnName(add.column().name(), add.ifNotExists())) {
            design.addColumns(List.of(add.column()));
            install(design.addConstraints(add.constraints()));
        }
    }

    private void setDefault(ColumnDefinition column, @Nullable Fragment<Expression> value) {
        if (column.isIdentity() || column.isComputed()) {
            throw new SqlError(
                    SqlState.SYNTAX_ERROR,
                    describe(column) + " is " + (column.isIdentity() ? "an identity" : "a generated") + " column");
        }
        if (value == null) {
            change(column.withSource(ColumnDefinition.Source.ORDINARY, null, 0));
        } else {
            design.setDefault(column, value);
            editor.put(draft.build());
        }
    }

    private void setNotNull(ColumnDefinition column, boolean notNull) {
        IndexDefinition key = table.primaryKey();
        if (!notNull && column.isIdentity()) {
            throw new SqlError(SqlState.SYNTAX_ERROR, describe(column) + " is an identity column");
        } else if (!notNull && key != null && key.columns().contains(column.ordinal())) {
            throw new SqlError(
                    SqlState.INVALID_TABLE_DEFINITION, "column \"" + column.name() + "\" is in a primary key");
        }
        draft.replace(column.withNotNull(notNull));
        install(List.of());
    }

    private void setType(Alteration.SetType action) {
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

    /** Makes the draft the table's definition, and checks the rows against what it newly asks of them. */
    private void install(List<Integer> newConstraints) {
        TableDefinition changed = draft.build();
        int kept = table.storedColumns().size();
        for (ColumnDefinition column : table.columns()) {
            if (!column.notNull() && changed.column(column.ordinal()).notNull()) {
                storage.requireNoNulls(table, column.ordinal());
            }
        }
        if (changed.storedColumns().size() == kept) {
            storage.reindex(table, changed);
        } else {
            Plan.Scan scan = TableStorage.scan(table);
            List<Expr> values = new ArrayList<>(scan.outputs());
            for (ColumnDefinition added : changed.storedColumns()
                    .subList(kept, changed.storedColumns().size())) {
                values.add(StoredExpressions.defaultOf(added, editor.context));
            }
            storage.rewrite(changed, new Plan.Project(scan, StoredExpressions.layout(changed), values));
        }
        for (int id : newConstraints) {
            storage.validate(editor.catalog().table(table.id()), id);
        }
    }

    private void change(ColumnDefinition column) {
        draft.replace(column);
        editor.put(draft.build());
    }

    private boolean requireFreeColumnName(Name name, boolean ifNotExists) {
        return table.findColumn(name.text()) == null
                || editor.skip(
                        ifNotExists,
                        SqlState.DUPLICATE_COLUMN,
                        "column \"" + name + "\" of relation \"" + table.name() + "\" already exists");
    }

    private int constraint(Name name, boolean ifExists) {
        int id = table.constraintId(name.text());
        if (id == 0) {
            editor.skip(
                    ifExists,
                    SqlState.UNDEFINED_OBJECT,
                    "constraint \"" + name + "\" of relation \"" + table.name() + "\" does not exist");
        }
        return id;
    }

    private ColumnDefinition identityColumn(Name name) {
        ColumnDefinition column = table.column(name);
        if (!column.isIdentity()) {
            throw notReady(column, "is not an identity column");
        }
        return column;
    }

    private SqlError notReady(ColumnDefinition column, String complaint) {
        return new SqlError(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, describe(column) + " " + complaint);
    }

    private String describe(ColumnDefinition column) {
        return "column \"" + column.name() + "\" of relation \"" + table.name() + "\"";
    }
}
