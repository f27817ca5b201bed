package io.colonnade.planner.functions.system;

import static io.colonnade.planner.types.Types.BOOLEAN;
import static io.colonnade.planner.types.Types.INTEGER;
import static io.colonnade.planner.types.Types.OID;
import static io.colonnade.planner.types.Types.TEXT;

import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.describe.TypeFacts;

/** Declares the functions that tools call on the rows of {@code pg_catalog}. */
public final class CatalogFunctions {
    private CatalogFunctions() {}

    public static void declare(Declarations f) {
        if (f.named("format_type", "The SQL name of a type's object id and modifiers.")) {
            f.takes(OID, INTEGER).stable().seesNulls().returns(TEXT, a -> {
                SqlType type = a.nullable(0) == null ? null : a.environment().type(a.whole(0));
                return type == null
                        ? (a.nullable(0) == null ? null : "???")
                        : TypeFacts.withModifiers(type, a.nullable(1) == null ? SqlType.NONE : a.integer(1))
                                .name();
            });
        }
        if (f.named("obj_description", "The comment on an object.")) {
            f.takes(OID, TEXT)
                    .optional(1)
                    .stable()
                    .returns(TEXT, a -> a.environment().comment(a.whole(0), 0));
        }
        if (f.named("col_description", "The comment on a table's column, counted from 1.")) {
            f.takes(OID, INTEGER).stable().returns(TEXT, a -> a.environment().comment(a.whole(0), a.integer(1)));
        }
        if (f.named("pg_get_expr", "The text of an expression in the catalog, which holds it as written.")) {
            f.takes(TEXT, OID, BOOLEAN).optional(1).returns(TEXT, a -> a.value(0));
        }
        if (f.named("pg_table_is_visible", "Whether the search path finds a relation without its schema.")) {
            f.takes(OID).stable().returns(BOOLEAN, a -> {
                String name = a.environment().relationName(a.whole(0));
                return Character.isDigit(name.charAt(0))
                        ? null
                        : (Object) (name.startsWith("pg_catalog.")
                                || !name.replaceAll("\"[^\"]*\"", "").contains("."));
            });
        }
        if (f.named("pg_get_userbyid", "The name of the one role.")) {
            f.takes(OID).stable().returns(TEXT, a -> a.environment().userName());
        }
    }
}
