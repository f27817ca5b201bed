package io.colonnade.planner.schema;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.catalog.ForeignKeyDefinition;
import io.colonnade.planner.catalog.SchemaDefinition;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.catalog.SequenceDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.syntax.Command;
import io.colonnade.planner.syntax.ParsedStatement;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.SchemaCommand;
import io.colonnade.storage.transaction.LockMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs DDL. Everything that it does is part of the session's transaction. */
public final class SchemaChanges {
    static final String BUILT_IN_EXTENSION = "plpgsql";

    private static final List<String> EXTENSIONS = List.of("uuid-ossp", "pgcrypto");

    private final CatalogEditor editor;

    public SchemaChanges(SchemaContext context) {
        editor = new CatalogEditor(context);
    }

    /** Any command but CREATE TABLE AS. */
    public void run(SchemaCommand command, ParsedStatement statement) {
        if (command instanceof SchemaCommand.CreateTable create) {
            createTable(create, statement);
        } else if (command instanceof SchemaCommand.CreateIndex create) {
            new TableAlterer(editor, editor.namespace().table(create.table()), statement).createIndex(create);
        } else if (command instanceof SchemaCommand.CreateView create) {
            new Views(editor).create(create, statement);
        } else if (command instanceof SchemaCommand.CreateSequence create) {
            new Sequences(editor).create(create);
        } else if (command instanceof SchemaCommand.CreateEnum create) {
            new Enums(editor).create(create);
        } else if (command instanceof SchemaCommand.CreateSchema create) {
            if (claimSchemaName(editor, create.name().text(), create.ifNotExists())) {
                editor.context.setCatalog(editor.catalog()
                        .with(new SchemaDefinition(editor.newId(), create.name().text())));
            }
        } else if (command instanceof SchemaCommand.CreateExtension create) {
            createExtension(create);
        } else if (command instanceof SchemaCommand.Drop drop) {
            new NamedObjects(editor, statement).drop(drop);
        } else if (command instanceof SchemaCommand.DropAbsent drop) {
            new NamedObjects(editor, statement).drop(drop);
        } else if (command instanceof SchemaCommand.Alter alter) {
            new NamedObjects(editor, statement).alter(alter);
        } else {
            new NamedObjects(editor, statement).comment((SchemaCommand.Comment) command);
        }
    }

    /**
     * Starts a CREATE TABLE AS; null if the table exists and may. Until {@link #finishCreateAs} the table has a name that
     * SQL cannot spell, so that it hides no table that the query reads.
     */
    public @Nullable TableDefinition startCreateAs(
            SchemaCommand.CreateTableAs command, List<OutputColumn> columns, ParsedStatement statement) {
        TableDefinition.Draft draft = newTable(command.name(), command.lifetime(), command.ifNotExists());
        if (draft == null) {
            return null;
        }
        TableDesign design = new TableDesign(draft, editor, statement);
        List<String> names = Views.columnNames(command.columns(), columns);
        for (int i = 0; i < names.size(); i++) {
            design.addColumn(names.get(i), columns.get(i).type().storable());
        }
        draft.name = TableDefinition.BEING_FILLED + draft.name;
        TableDefinition table = draft.build();
        new TableStorage(editor).create(table);
        return table;
    }

    public void finishCreateAs(TableDefinition table) {
        TableDefinition.Draft draft = table.draft();
        draft.name = table.name().substring(1);
        editor.put(draft.build());
    }

    public void truncate(Command.Truncate command) {
        Map<Integer, TableDefinition> tables = new LinkedHashMap<>();
        for (QualifiedName name : command.tables()) {
            TableDefinition table = editor.namespace().table(name);
            editor.context.requireWritable(table, "TRUNCATE TABLE");
            tables.put(table.id(), table);
        }
        while (addChildren(tables, command.cascade())) {
            editor.context.cancellation().check();
        }
        for (TableDefinition table : tables.values()) {
            editor.context.pendingChecks().requireNone(table, "TRUNCATE");
            empty(table);
            for (SequenceDefinition sequence : command.restartIdentity()
                    ? Sequences.ownedBy(editor.catalog(), table.id())
                    : List.<SequenceDefinition>of()) {
                editor.put(new Sequences(editor)
                        .restarted(sequence, sequence.range().start()));
            }
        }
    }

    /** Does what each temporary table asks for ON COMMIT. */
    public void beforeCommit() {
        for (TableDefinition table : editor.catalog().tables()) {
            if (table.schema().equals(editor.namespace().temporarySchema())) {
                if (table.lifetime() == SchemaCommand.Lifetime.DROP_ON_COMMIT) {
                    new Dropper(editor, true).dropAll(List.of(table));
                } else if (table.lifetime() == SchemaCommand.Lifetime.DELETE_ROWS_ON_COMMIT
                        && editor.catalog().object(table.id()) != null) {
                    empty(editor.catalog().table(table.id()));
                }
            }
        }
    }

    public void dropTemporaryObjects() {
        List<SchemaObject> temporary = new ArrayList<>();
        for (SchemaObject object : editor.catalog().objects()) {
            if (object.schema().equals(editor.namespace().temporarySchema())) {
                temporary.add(object);
            }
        }
        new Dropper(editor, true).dropAll(temporary);
    }

    static boolean claimSchemaName(CatalogEditor editor, String name, boolean ifNotExists) {
        if (name.startsWith("pg_")) {
            throw new SqlError(SqlState.RESERVED_NAME, "unacceptable schema name \"" + name + "\"")
                    .withDetail("The prefix \"pg_\" is reserved for system schemas.");
        }
        editor.lock("schema " + name, LockMode.EXCLUSIVE);
        return !editor.namespace().hasSchema(name)
                || editor.skip(ifNotExists, SqlState.DUPLICATE_SCHEMA, "schema \"" + name + "\" already exists");
    }

    private void empty(TableDefinition table) {
        editor.lockRows(table);
        TableStorage storage = new TableStorage(editor);
        if (!storage.isEmpty(table)) {
            storage.replace(table);
        }
    }

    private boolean addChildren(Map<Integer, TableDefinition> tables, boolean cascade) {
        for (TableDefinition child : editor.catalog().tables()) {
            for (ForeignKeyDefinition key : child.foreignKeys()) {
                TableDefinition parent = tables.get(key.parentId());
                if (parent != null && !tables.containsKey(child.id())) {
                    if (!cascade) {
                        throw new SqlError(
                                        SqlState.FEATURE_NOT_SUPPORTED,
                                        "cannot truncate a table referenced in a foreign key constraint")
                                .withDetail("Table \"" + child.name() + "\" references \"" + parent.name() + "\".")
                                .withHint("Truncate table \"" + child.name()
                                        + "\" at the same time, or use TRUNCATE ... CASCADE.");
                    }
                    tables.put(child.id(), child);
                    return true;
                }
            }
        }
        return false;
    }

    private void createTable(SchemaCommand.CreateTable command, ParsedStatement statement) {
        TableDefinition.Draft draft = newTable(command.name(), command.lifetime(), command.ifNotExists());
        if (draft != null) {
            TableDesign design = new TableDesign(draft, editor, statement);
            List<LikeClause> likes = new ArrayList<>();
            int declared = 0;
            for (SchemaCommand.Like like : command.likes()) {
                design.addColumns(command.columns().subList(declared, like.place()));
                declared = like.place();
                likes.add(new LikeClause(like, design, editor));
                likes.get(likes.size() - 1).addColumns();
            }
            design.addColumns(
                    command.columns().subList(declared, command.columns().size()));
            design.addRules(command.columns());
            for (LikeClause like : likes) {
                like.addChecksAndIndexes();
            }
            design.addConstraints(command.constraints());
            new TableStorage(editor).create(draft.build());
        }
    }

    private TableDefinition.@Nullable Draft newTable(
            QualifiedName name, SchemaCommand.Lifetime lifetime, boolean ifNotExists) {
        String schema = editor.schemaFor(name, lifetime != SchemaCommand.Lifetime.PERMANENT);
        return editor.claimName(schema, name.name(), ifNotExists)
                ? new TableDefinition.Draft(editor.newId(), schema, name.name(), lifetime)
                : null;
    }

    // The extensions' UUID functions are always present.
    private void createExtension(SchemaCommand.CreateExtension command) {
        String name = command.name().text();
        if (editor.catalog().hasExtension(name) || name.equals(BUILT_IN_EXTENSION)) {
            editor.skip(command.ifNotExists(), SqlState.DUPLICATE_OBJECT, "extension \"" + name + "\" already exists");
        } else if (EXTENSIONS.contains(name)) {
            editor.context.setCatalog(editor.catalog().withExtension(name, true));
        } else {
            throw SqlError.unsupported("the extension \"" + name + "\"")
                    .at(command.name().token());
        }
    }
}
