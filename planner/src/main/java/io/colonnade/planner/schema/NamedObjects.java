package io.colonnade.planner.schema;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.EnumDefinition;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.catalog.Namespace;
import io.colonnade.planner.catalog.SchemaDefinition;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.catalog.SequenceDefinition;
import io.colonnade.planner.catalog.SystemView;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.catalog.ViewDefinition;
import io.colonnade.planner.syntax.Alteration;
import io.colonnade.planner.syntax.ParsedStatement;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.SchemaCommand;
import io.colonnade.storage.transaction.LockMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** DROP, ALTER and COMMENT ON: finds the object that a statement names, and hands it on. */
final class NamedObjects {
    private final CatalogEditor editor;
    private final ParsedStatement statement;

    NamedObjects(CatalogEditor editor, ParsedStatement statement) {
        this.editor = editor;
        this.statement = statement;
    }

    void drop(SchemaCommand.Drop command) {
        List<SchemaObject> objects = new ArrayList<>();
        for (QualifiedName name : command.names()) {
            if (!exists(command.kind(), name, command.ifExists())) {
                continue;
            }
            switch (command.kind()) {
                case SCHEMA -> new Dropper(editor, command.cascade()).dropSchema(editor.schema(name.name()));
                case EXTENSION -> editor.context.setCatalog(editor.catalog().withExtension(name.name(), false));
                case INDEX -> dropIndex(name, command.cascade());
                default -> objects.add(object(command.kind(), name, false));
            }
        }
        for (SchemaObject object : objects) {
            if (object instanceof TableDefinition table) {
                editor.context.pendingChecks().requireNone(table, "DROP TABLE");
            }
        }
        new Dropper(editor, command.cascade()).dropAll(objects);
    }

    void drop(SchemaCommand.DropAbsent command) {
        for (QualifiedName name : command.names()) {
            if ((command.kind().equals("materialized view")
                            && editor.namespace().findRelation(name) != null)
                    || (command.kind().equals("domain") && editor.namespace().findType(name) != null)) {
                throw new SqlError(SqlState.WRONG_OBJECT_TYPE, "\"" + name.name() + "\" is not a " + command.kind());
            }
            editor.context.notice(command.kind() + " \"" + name + "\" does not exist, skipping");
        }
    }

    void alter(SchemaCommand.Alter command) {
        QualifiedName name = command.name();
        boolean index = command.kind() == SchemaCommand.ObjectKind.INDEX
                || (command.kind() == SchemaCommand.ObjectKind.TABLE
                        && editor.namespace().findRelation(name) == null
                        && editor.namespace().findIndexedTable(name) != null);
        if (!exists(index ? SchemaCommand.ObjectKind.INDEX : command.kind(), name, command.ifExists())) {
            return;
        }
        for (Alteration action : ActionOrder.of(command.actions())) {
            if (action instanceof Alteration.NoEffect none) {
                if (none.column() != null) {
                    editor.namespace().table(name).column(none.column());
                }
            } else if (index && action instanceof Alteration.Rename rename) {
                TableDefinition table = requireNonNull(editor.namespace().findIndexedTable(name));
                new TableAlterer(editor, table, statement)
                        .renamePart(indexId(name), rename.to().text());
            } else if (command.kind() == SchemaCommand.ObjectKind.SCHEMA
                    && action instanceof Alteration.Rename rename) {
                renameSchema(editor.schema(name.name()), rename.to().text());
            } else {
                alter(object(command.kind(), name, true), action);
            }
        }
    }

    private void alter(SchemaObject object, Alteration action) {
        if (action instanceof Alteration.Rename rename) {
            move(object, object.schema(), rename.to().text());
        } else if (action instanceof Alteration.SetSchema set) {
            setSchema(
                    object,
                    editor.schemaFor(
                            new QualifiedName(
                                    set.schema().text(),
                                    object.name(),
                                    set.schema().token()),
                            false));
        } else if (object instanceof TableDefinition table) {
            new TableAlterer(editor, table, statement).apply(action);
        } else if (object instanceof ViewDefinition view && action instanceof Alteration.RenameColumn rename) {
            new Views(editor).renameColumn(view, rename);
        } else if (object instanceof SequenceDefinition sequence && action instanceof Alteration.AlterSequence alter) {
            new Sequences(editor).alter(sequence, alter.options());
        } else if (object instanceof EnumDefinition type && action instanceof Alteration.AddLabel add) {
            new Enums(editor).addLabel(type, add);
        } else if (object instanceof EnumDefinition type && action instanceof Alteration.RenameLabel rename) {
            new Enums(editor).renameLabel(type, rename);
        } else {
            throw SqlError.unsupported("this ALTER action on a " + object.kind());
        }
    }

    void comment(SchemaCommand.Comment command) {
        QualifiedName name = command.name();
        exists(command.kind(), name, false);
        int column = Catalog.WHOLE_OBJECT;
        int id;
        if (command.column() != null) {
            SchemaObject relation = editor.namespace().relation(name);
            id = relation.id();
            column = relation instanceof ViewDefinition view
                    ? view.columnNames().indexOf(command.column().text())
                    : editor.namespace().table(name).column(command.column()).ordinal();
            if (column < 0) {
                throw new SqlError(
                        SqlState.UNDEFINED_COLUMN,
                        "column \"" + command.column() + "\" of relation \"" + name + "\" does not exist");
            }
        } else if (command.constraint() != null) {
            id = editor.namespace()
                    .table(name)
                    .constraintId(command.constraint().text());
            if (id == 0) {
                throw new SqlError(
                        SqlState.UNDEFINED_OBJECT,
                        "constraint \"" + command.constraint() + "\" for table \"" + name + "\" does not exist");
            }
        } else {
            id = switch (command.kind()) {
                case SCHEMA -> editor.schema(name.name()).id();
                case INDEX -> indexId(name);
                // Dumps restate the comment that an extension comes with; nothing shows it.
                case EXTENSION -> 0;
                default -> object(command.kind(), name, false).id();
            };
        }
        String text = command.text() == null || command.text().isEmpty() ? null : command.text();
        editor.comment(id, column, text);
    }

    private boolean exists(SchemaCommand.ObjectKind kind, QualifiedName name, boolean optional) {
        Namespace names = editor.namespace();
        boolean found = switch (kind) {
            case SCHEMA -> names.hasSchema(name.name());
            case EXTENSION ->
                editor.catalog().hasExtension(name.name()) || name.name().equals(SchemaChanges.BUILT_IN_EXTENSION);
            case TYPE -> names.findType(name) != null;
            default -> names.findRelation(name) != null || names.findIndexedTable(name) != null;
        };
        if (!found && name.schema() != null && !name.schema().equals("pg_temp") && !names.hasSchema(name.schema())) {
            return editor.skip(
                    optional, SqlState.INVALID_SCHEMA_NAME, "schema \"" + name.schema() + "\" does not exist");
        }
        SqlState state = switch (kind) {
            case SCHEMA -> SqlState.INVALID_SCHEMA_NAME;
            case TABLE, VIEW, SEQUENCE -> SqlState.UNDEFINED_TABLE;
            default -> SqlState.UNDEFINED_OBJECT;
        };
        return found || editor.skip(optional, state, word(kind) + " \"" + name + "\" does not exist");
    }

    /** @param anyRelation whether TABLE may stand for a view or sequence, as it may in ALTER */
    private SchemaObject object(SchemaCommand.ObjectKind kind, QualifiedName name, boolean anyRelation) {
        SchemaObject object = kind == SchemaCommand.ObjectKind.TYPE
                ? editor.namespace().findType(name)
                : editor.namespace().findRelation(name);
        if (object instanceof SystemView) {
            throw new SqlError(
                    SqlState.INSUFFICIENT_PRIVILEGE, "permission denied: \"" + name.name() + "\" is a system view");
        }
        if (object == null
                || !(object.kind().equals(word(kind)) || (anyRelation && kind == SchemaCommand.ObjectKind.TABLE))) {
            throw wrongKind(kind, name);
        }
        return object;
    }

    private int indexId(QualifiedName name) {
        TableDefinition table = editor.namespace().findIndexedTable(name);
        if (table == null) {
            throw wrongKind(SchemaCommand.ObjectKind.INDEX, name);
        }
        return requireNonNull(table.findIndex(name.name())).id();
    }

    private void dropIndex(QualifiedName name, boolean cascade) {
        int id = indexId(name);
        TableDefinition table = requireNonNull(editor.namespace().findIndexedTable(name));
        if (table.index(id).isConstraint()) {
            throw new SqlError(
                    SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                    "cannot drop index " + name.name() + " because constraint " + name.name() + " on table "
                            + table.name() + " requires it");
        }
        new Dropper(editor, cascade).dropPart(table.id(), id);
    }

    private void renameSchema(SchemaDefinition schema, String name) {
        SchemaChanges.claimSchemaName(editor, name, false);
        editor.lock(schema.id(), LockMode.EXCLUSIVE);
        editor.context.setCatalog(editor.catalog().with(new SchemaDefinition(schema.id(), name)));
        for (SchemaObject object : editor.catalog().objects()) {
            if (object.schema().equals(schema.name())) {
                move(requireNonNull(editor.catalog().object(object.id())), name, object.name());
            }
        }
    }

    private void setSchema(SchemaObject object, String schema) {
        if (schema.startsWith(Catalog.TEMPORARY_PREFIX) || object.isTemporary()) {
            throw new SqlError(SqlState.FEATURE_NOT_SUPPORTED, "cannot move objects into or out of temporary schemas");
        } else if (schema.equals(object.schema())) {
            return;
        }
        for (IndexDefinition index :
                object instanceof TableDefinition table ? table.indexes() : List.<IndexDefinition>of()) {
            if (index.role() != IndexDefinition.Role.FOREIGN_KEY) {
                editor.claimName(schema, index.name(), false);
            }
        }
        move(object, schema, object.name());
        for (SequenceDefinition sequence : Sequences.ownedBy(editor.catalog(), object.id())) {
            move(sequence, schema, sequence.name());
        }
    }

    private void move(SchemaObject object, String schema, String name) {
        if (object instanceof EnumDefinition type) {
            new Enums(editor).move(type, schema, name);
            return;
        }
        editor.claimName(schema, name, false);
        if (object instanceof TableDefinition table) {
            TableDefinition.Draft draft = table.draft();
            draft.schema = schema;
            draft.name = name;
            editor.put(draft.build());
        } else if (object instanceof ViewDefinition view) {
            editor.put(view.named(schema, name, view.columnNames()));
        } else {
            editor.put(((SequenceDefinition) object).named(schema, name));
        }
    }

    private static SqlError wrongKind(SchemaCommand.ObjectKind kind, QualifiedName name) {
        return new SqlError(
                SqlState.WRONG_OBJECT_TYPE,
                "\"" + name.name() + "\" is not " + (kind == SchemaCommand.ObjectKind.INDEX ? "an " : "a ")
                        + word(kind));
    }

    private static String word(SchemaCommand.ObjectKind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
