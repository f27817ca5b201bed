package io.colonnade.planner.schema;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.Namespace;
import io.colonnade.planner.catalog.SchemaDefinition;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.catalog.Sources;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.catalog.ViewDefinition;
import io.colonnade.planner.syntax.Literals;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.TypeName;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.storage.transaction.LockMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes the catalog under locks that keep concurrent DDL on the same objects and names apart. */
final class CatalogEditor {
    private static final int LONGEST_NAME = 63;

    final SchemaContext context;

    CatalogEditor(SchemaContext context) {
        this.context = context;
    }

    Catalog catalog() {
        return context.namespace().catalog();
    }

    Namespace namespace() {
        return context.namespace();
    }

    int newId() {
        return context.store().newId();
    }

    List<ViewDefinition> viewsUsing(int id) {
        List<ViewDefinition> views = new ArrayList<>();
        for (SchemaObject object : catalog().objects()) {
            if (object instanceof ViewDefinition view && view.sources().include(id)) {
                views.add(view);
            }
        }
        return views;
    }

    SqlType type(TypeName written) {
        SqlType type = context.binder(Literals.NONE, namespace()).type(written);
        lock((type.id() == TypeId.ARRAY ? type.element() : type).oid(), LockMode.SHARE);
        return type;
    }

    void put(SchemaObject object) {
        lock(object.id(), LockMode.EXCLUSIVE);
        context.setCatalog(catalog().with(object));
        if (object.schema().equals(namespace().temporarySchema())) {
            context.madeTemporary(object);
        }
    }

    /** A null text removes the comment. */
    void comment(int id, int column, @Nullable String text) {
        context.setCatalog(catalog().withComment(id, column, text));
    }

    void remove(int id) {
        lock(id, LockMode.EXCLUSIVE);
        context.setCatalog(catalog().without(id));
    }

    /** Keeps other transactions from changing what a new definition names. */
    void dependOn(Sources sources) {
        for (Sources.Source source : sources.objects().values()) {
            lock(source.id(), LockMode.SHARE);
        }
    }

    /** Exclusively to change an object, or shared to come to depend on it. */
    void lock(int id, LockMode mode) {
        lock("object " + id, mode);
    }

    void lock(String name, LockMode mode) {
        context.latch().namedLocks().acquire(context.transaction(), name, mode, false, true);
        context.requireCurrentCatalog();
    }

    /** Waits for the table's writers, and keeps new ones out. */
    void lockRows(TableDefinition table) {
        lock(table.id(), LockMode.EXCLUSIVE);
        synchronized (context.latch()) {
            context.lockTable(context.storage(table.id()), LockMode.EXCLUSIVE);
        }
    }

    SchemaDefinition schema(String name) {
        SchemaDefinition schema = catalog().schema(name);
        if (schema == null) {
            throw namespace().hasSchema(name)
                    ? new SqlError(SqlState.INSUFFICIENT_PRIVILEGE, "permission denied for schema " + name)
                    : new SqlError(SqlState.INVALID_SCHEMA_NAME, "schema \"" + name + "\" does not exist");
        }
        return schema;
    }

    /** The schema in which to make an object of this name. */
    String schemaFor(QualifiedName name, boolean temporary) {
        String temporarySchema = namespace().temporarySchema();
        String schema =
                name.schema() == null ? null : namespace().schemasFor(name).get(0);
        if (temporary && schema != null && !schema.equals(temporarySchema)) {
            throw new SqlError(
                            SqlState.INVALID_TABLE_DEFINITION,
                            "cannot create temporary relation in non-temporary schema")
                    .at(name.token());
        } else if (temporary || temporarySchema.equals(schema)) {
            return temporarySchema;
        }
        SchemaDefinition chosen = schema == null ? firstOnPath(name) : schema(schema);
        lock(chosen.id(), LockMode.SHARE);
        return chosen.name();
    }

    /** Reserves the name of a table, view, sequence or index. Returns false if it is taken and that may be. */
    boolean claimName(String schema, String name, boolean ifNotExists) {
        lock("name " + schema + "." + name, LockMode.EXCLUSIVE);
        if (catalog().enumType(schema, name) != null) {
            throw new SqlError(SqlState.DUPLICATE_OBJECT, "type \"" + name + "\" already exists");
        }
        return !isTaken(schema, name)
                || skip(ifNotExists, SqlState.DUPLICATE_TABLE, "relation \"" + name + "\" already exists");
    }

    /** Raises an error or, if the statement says IF [NOT] EXISTS, gives a notice and returns false. */
    boolean skip(boolean allowed, SqlState state, String message) {
        if (!allowed) {
            throw new SqlError(state, message);
        }
        context.notice(message + ", skipping");
        return false;
    }

    /** A free name made as PostgreSQL makes it, such as {@code orders_total_check1}. */
    String chooseName(TableDefinition table, List<String> columns, String label) {
        for (int attempt = 0; ; attempt++) {
            String suffix = "_" + label + (attempt == 0 ? "" : attempt);
            StringBuilder first = new StringBuilder(table.name());
            StringBuilder second = new StringBuilder(columns.isEmpty() ? "" : "_" + String.join("_", columns));
            while (first.length() + second.length() + suffix.length() > LONGEST_NAME) {
                StringBuilder longer = first.length() >= second.length() ? first : second;
                longer.setLength(longer.offsetByCodePoints(longer.length(), -1));
            }
            String name = first.append(second).append(suffix).toString();
            if (!isTaken(table.schema(), name) && table.findIndex(name) == null && table.constraintId(name) == 0) {
                return name;
            }
        }
    }

    private SchemaDefinition firstOnPath(QualifiedName name) {
        for (String candidate : namespace().currentSchemas()) {
            SchemaDefinition schema = catalog().schema(candidate);
            if (schema != null) {
                return schema;
            }
        }
        throw new SqlError(SqlState.INVALID_SCHEMA_NAME, "no schema has been selected to create in").at(name.token());
    }

    private boolean isTaken(String schema, String name) {
        return catalog().relation(schema, name) != null || catalog().indexedTable(schema, name) != null;
    }
}
