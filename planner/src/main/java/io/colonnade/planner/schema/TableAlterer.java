package io.colonnade.planner.schema;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.CheckDefinition;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.syntax.Alteration;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Fragment;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.ParsedStatement;
import io.colonnade.planner.syntax.SchemaCommand;
import io.colonnade.planner.write.StoredExpressions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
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
        // All get the one ordered structure: a method decides which searches are quick, and not what they find.
        if (method != null
                && !(command.unique() ? Set.of("btree", "hash") : Set.of("btree", "hash", "gin", "brin"))
                        .contains(method.text())) {
            throw SqlError.unsupported((command.unique() ? "a unique index of method " : "the index method ") + method)
                    .at(method.token());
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
            if (table.findColumn(drop.column().text()) != null
                    || editor.skip(
                            drop.ifExists(),
                            SqlState.UNDEFINED_COLUMN,
                            "column \"" + drop.column() + "\" of relation \"" + table.name() + "\" does not exist")) {
                new Dropper(editor, drop.cascade())
                        .dropColumn(table.id(), table.column(drop.column()).ordinal());
            }
        } else if (action instanceof Alteration.RenameColumn rename) {
            ColumnDefinition column = table.column(rename.column());
            requireFreeColumnName(rename.to(), false);
            change(column.named(rename.to().text()));
        } else if (action instanceof Alteration.SetTypes set) {
            new ColumnRetyper(editor, table, statement).setTypes(set.columns());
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
        } else if (action instanceof Alteration.AdoptIndex adopt) {
            adoptIndex(adopt);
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

    private void adoptIndex(Alteration.AdoptIndex action) {
        IndexDefinition index = table.findIndex(action.index().text());
        if (index == null) {
            throw new SqlError(
                    SqlState.UNDEFINED_OBJECT,
                    "table \"" + table.name() + "\" has no index \"" + action.index() + "\"");
        } else if (index.isConstraint()) {
            throw new SqlError(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "index \"" + index.name() + "\" is already associated with a constraint");
        } else if (!index.isUnique()
                || index.isPartial()
                || !index.columns().stream()
                        .allMatch(ordinal -> table.column(ordinal).isVisible())) {
            throw new SqlError(
                    SqlState.WRONG_OBJECT_TYPE,
                    "\"" + index.name() + "\" is not a unique index on columns of the whole table");
        }
        String name =
                action.constraint() == null ? index.name() : action.constraint().text();
        if (!name.equals(index.name())) {
            editor.claimName(table.schema(), name, false);
        }
        design.requireFreeConstraintName(name);
        if (action.primary()) {
            design.makePrimary(index.columns());
        }
        IndexDefinition.Role role =
                action.primary() ? IndexDefinition.Role.PRIMARY_KEY : IndexDefinition.Role.UNIQUE_CONSTRAINT;
        draft.indexes.set(
                table.indexes().indexOf(index),
                new IndexDefinition(
                        index.id(),
                        name,
                        role,
                        index.columns(),
                        index.predicateColumn(),
                        index.nullsNotDistinct(),
                        action.timing()));
        install(List.of());
    }

    /** Renames an index or a constraint. */
    void renamePart(int id, String name) {
        if (table.indexes().stream()
                .anyMatch(index -> index.id() == id && index.role() != IndexDefinition.Role.FOREIGN_KEY)) {
            editor.claimName(table.schema(), name, false);
        }
        design.requireFreeConstraintName(name);
        draft.indexes.replaceAll(index -> index.id() == id ? index.named(name) : index);
        draft.foreignKeys.replaceAll(key -> key.id() == id ? key.with(name, key.timing()) : key);
        draft.checks.replaceAll(check -> check.id() == id ? new CheckDefinition(id, name, check.condition()) : check);
        editor.put(draft.build());
    }

    private void addColumn(Alteration.AddColumn add) {
        if (requireFreeColumnName(add.column().name(), add.ifNotExists())) {
            design.addColumns(List.of(add.column()));
            design.addRules(List.of(add.column()));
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
            storage.rewrite(changed, scan, values);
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
