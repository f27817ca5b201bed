package io.colonnade.planner.schema;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.EnumDefinition;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.catalog.ViewDefinition;
import io.colonnade.planner.syntax.Alteration;
import io.colonnade.planner.syntax.SchemaCommand;
import io.colonnade.planner.types.EnumType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.write.StoredExpressions;
import java.util.ArrayList;
import java.util.List;

/** CREATE and ALTER TYPE, for enums. Labels keep their stored ranks, so no row changes. */
final class Enums {
    private final CatalogEditor editor;

    Enums(CatalogEditor editor) {
        this.editor = editor;
    }

    static boolean isOf(SqlType type, int enumId) {
        return (type.id() == TypeId.ARRAY ? type.element() : type).oid() == enumId;
    }

    void create(SchemaCommand.CreateEnum command) {
        String schema = editor.schemaFor(command.name(), false);
        String name = command.name().name();
        claimName(schema, name);
        int id = editor.newId();
        // The next id is that of the type's array.
        while (editor.newId() != id + 1) {
            id = editor.newId();
        }
        editor.put(new EnumDefinition(id, schema, name, new EnumType(name, id, command.labels())));
    }

    void move(EnumDefinition definition, String schema, String name) {
        claimName(schema, name);
        EnumType type = (EnumType) definition.type();
        install(new EnumDefinition(definition.id(), schema, name, type.renamed(name, type.labels())));
    }

    void addLabel(EnumDefinition definition, Alteration.AddLabel action) {
        EnumType type = (EnumType) definition.type();
        if (type.labels().contains(action.label())) {
            editor.skip(
                    action.ifNotExists(),
                    SqlState.DUPLICATE_OBJECT,
                    "enum label \"" + action.label() + "\" already exists");
            return;
        }
        int position = action.neighbour() == null
                ? type.labels().size()
                : placeOf(type, action.neighbour()) + (action.before() ? 0 : 1);
        install(new EnumDefinition(
                definition.id(), definition.schema(), definition.name(), type.withLabel(position, action.label())));
    }

    void renameLabel(EnumDefinition definition, Alteration.RenameLabel action) {
        EnumType type = (EnumType) definition.type();
        List<String> labels = new ArrayList<>(type.labels());
        labels.set(placeOf(type, action.label()), action.to());
        install(new EnumDefinition(
                definition.id(), definition.schema(), definition.name(), type.renamed(definition.name(), labels)));
        requireDefinitionsStillBind();
    }

    // Definitions are kept as written, so one that spells the old label would fail at its next use.
    private void requireDefinitionsStillBind() {
        SchemaContext context = editor.context;
        for (SchemaObject object : editor.catalog().objects()) {
            try {
                if (object instanceof ViewDefinition view) {
                    context.binder(view.query().literals(), editor.namespace().inside(view.sources()))
                            .query(view.query().tree());
                } else if (object instanceof TableDefinition table) {
                    StoredExpressions.bindAll(table, context);
                }
            } catch (SqlError e) {
                throw new SqlError(
                                SqlState.FEATURE_NOT_SUPPORTED,
                                "renaming an enum label that the definition of " + object.kind() + " " + object.name()
                                        + " spells out is not supported",
                                e)
                        .withHint("Drop the default, check, index or view, and add it again afterwards.");
            }
        }
    }

    private void claimName(String schema, String name) {
        if (editor.catalog().relation(schema, name) != null) {
            throw new SqlError(SqlState.DUPLICATE_OBJECT, "type \"" + name + "\" already exists");
        }
        editor.claimName(schema, name, false);
    }

    private static int placeOf(EnumType type, String label) {
        int place = type.labels().indexOf(label);
        if (place < 0) {
            throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "\"" + label + "\" is not an existing enum label");
        }
        return place;
    }

    private void install(EnumDefinition definition) {
        editor.put(definition);
        for (TableDefinition table : editor.catalog().tables()) {
            TableDefinition.Draft draft = table.draft();
            boolean uses = false;
            for (ColumnDefinition column : table.storedColumns()) {
                if (isOf(column.type(), definition.id())) {
                    uses = true;
                    draft.replace(column.withType(
                            column.type().id() == TypeId.ARRAY ? Types.arrayOf(definition.type()) : definition.type()));
                }
            }
            if (uses) {
                editor.put(draft.build());
            }
        }
    }
}
