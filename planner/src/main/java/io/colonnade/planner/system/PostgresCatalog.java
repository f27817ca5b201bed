package io.colonnade.planner.system;

import static io.colonnade.planner.catalog.Catalog.SYSTEM;
import static io.colonnade.planner.system.Inventory.OWNER;

import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.EnumDefinition;
import io.colonnade.planner.catalog.FolderTable;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.catalog.SequenceDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.catalog.ViewDefinition;
import io.colonnade.planner.types.EnumType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.describe.TypeFacts;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of {@code pg_catalog} that migration tools read. */
final class PostgresCatalog {
    private static final int INDEX_METHOD = 403;

    private PostgresCatalog() {}

    static void declare(StandardViews views) {
        views.add(
                SYSTEM,
                "pg_database",
                "oid:oid datname datdba:oid datistemplate:bool datallowconn:bool datcollate",
                (in, rows) -> rows.add(1, in.database, OWNER, false, true, "C.UTF-8"));
        views.add(
                SYSTEM,
                "pg_roles",
                "oid:oid rolname rolsuper:bool rolcanlogin:bool",
                (in, rows) -> rows.add(OWNER, in.environment.userName(), true, true));
        views.add(
                SYSTEM,
                "pg_settings",
                "name setting",
                (in, rows) ->
                        in.environment.settingNames().forEach(name -> rows.add(name, in.environment.setting(name))));
        views.add(
                SYSTEM,
                "pg_namespace",
                "oid:oid nspname nspowner:oid",
                (in, rows) -> in.schemas().forEach((name, id) -> rows.add(id, name, OWNER)));
        views.add(
                SYSTEM,
                "pg_class",
                "oid:oid relname relnamespace:oid relowner:oid relkind relpersistence relispartition:bool relam:oid",
                PostgresCatalog::classes);
        views.add(SYSTEM, "pg_attribute", """
                attrelid:oid attname atttypid:oid attnum:int2 atttypmod:int4 attnotnull:bool atthasdef:bool attidentity
                attgenerated attisdropped:bool
                """, PostgresCatalog::attributes);
        views.add(
                SYSTEM,
                "pg_attrdef",
                "adrelid:oid adnum:int2 adbin",
                (in, rows) -> in.tables()
                        .forEach(table -> table.columns().stream()
                                .filter(column -> in.expression(column) != null)
                                .forEach(column -> rows.add(table.id(), column.ordinal() + 1, in.expression(column)))));
        views.add(SYSTEM, "pg_description", "objoid:oid objsubid:int4 description", PostgresCatalog::descriptions);
        views.add(SYSTEM, "pg_type", """
                oid:oid typname typnamespace:oid typowner:oid typtype typcategory typrelid:oid typelem:oid typarray:oid
                typbasetype:oid typnotnull:bool jdbc_type:int4 column_size:int4
                """, PostgresCatalog::types);
        views.add(
                SYSTEM,
                "pg_enum",
                "enumtypid:oid enumsortorder:float4 enumlabel",
                (in, rows) -> in.all(EnumDefinition.class).forEach(own -> {
                    List<String> labels = ((EnumType) own.type()).labels();
                    for (int i = 0; i < labels.size(); i++) {
                        rows.add(own.id(), i + 1.0, labels.get(i));
                    }
                }));
        views.add(
                SYSTEM,
                "pg_tables",
                "schemaname tablename tableowner hasindexes:bool",
                (in, rows) -> in.tables()
                        .forEach(table -> rows.add(
                                table.schema(),
                                table.name(),
                                in.environment.userName(),
                                !Inventory.indexes(table).isEmpty())));
        views.add(
                SYSTEM,
                "pg_views",
                "schemaname viewname viewowner definition",
                (in, rows) -> in.all(ViewDefinition.class)
                        .forEach(view -> rows.add(
                                view.schema(),
                                view.name(),
                                in.environment.userName(),
                                view.query().text())));
        views.add(
                SYSTEM,
                "pg_sequences",
                "schemaname sequencename data_type start_value:int8 min_value:int8 max_value:int8 increment_by:int8 cycle:bool",
                (in, rows) -> in.all(SequenceDefinition.class).forEach(sequence -> {
                    SequenceDefinition.Range range = sequence.range();
                    rows.add(
                            sequence.schema(),
                            sequence.name(),
                            range.type().name(),
                            range.start(),
                            range.minimum(),
                            range.maximum(),
                            range.increment(),
                            range.cycle());
                }));
        views.add(
                SYSTEM,
                "pg_depend",
                "objid:oid refobjid:oid refobjsubid:int4 deptype",
                (in, rows) -> in.all(SequenceDefinition.class).stream()
                        .filter(sequence -> sequence.ownerId() != 0)
                        .forEach(sequence -> rows.add(
                                sequence.id(),
                                sequence.ownerId(),
                                sequence.ownerColumn() + 1,
                                in.catalog
                                                .table(sequence.ownerId())
                                                .column(sequence.ownerColumn())
                                                .isIdentity()
                                        ? "i"
                                        : "a")));
        views.add(
                SYSTEM,
                "pg_extension",
                "extname",
                (in, rows) -> Stream.of("pgcrypto", "uuid-ossp")
                        .filter(in.catalog::hasExtension)
                        .forEach(name -> rows.add(name)));
        views.add(SYSTEM, "pg_am", "oid:oid amname", (in, rows) -> rows.add(INDEX_METHOD, "btree"));
        views.add(
                SYSTEM,
                "pg_sequence",
                "seqrelid:oid seqtypid:oid seqstart:int8 seqincrement:int8 seqmax:int8 seqmin:int8 seqcache:int8 seqcycle:bool",
                (in, rows) -> in.all(SequenceDefinition.class).forEach(sequence -> {
                    SequenceDefinition.Range range = sequence.range();
                    rows.add(
                            sequence.id(),
                            range.type().oid(),
                            range.start(),
                            range.increment(),
                            range.maximum(),
                            range.minimum(),
                            1,
                            range.cycle());
                }));
        // Users can define none of these.
        views.add(SYSTEM, "pg_proc", "oid:oid proname pronamespace:oid prokind", (in, rows) -> {});
        views.add(SYSTEM, "pg_inherits", "inhrelid:oid inhparent:oid", (in, rows) -> {});
        views.add(SYSTEM, "pg_trigger", "oid:oid tgrelid:oid tgname", (in, rows) -> {});
    }

    private static void classes(Inventory in, ViewTable rows) {
        Map<String, Integer> schemas = in.schemas();
        List<SchemaObject> objects = in.relations();
        objects.addAll(in.all(SequenceDefinition.class));
        for (SchemaObject object : objects) {
            Integer schema = schemas.get(object.schema());
            String persistence = object.isTemporary() ? "t" : "p";
            rows.add(
                    object.id(),
                    object.name(),
                    schema,
                    OWNER,
                    object instanceof TableDefinition || object instanceof FolderTable
                            ? "r"
                            : object instanceof SequenceDefinition ? "S" : "v",
                    persistence,
                    false,
                    0);
            if (object instanceof TableDefinition table) {
                Inventory.indexes(table)
                        .forEach(index -> rows.add(
                                index.id(), index.name(), schema, OWNER, "i", persistence, false, INDEX_METHOD));
            }
        }
    }

    private static void attributes(Inventory in, ViewTable rows) {
        for (SchemaObject relation : in.relations()) {
            for (ColumnDefinition column : Inventory.columns(relation)) {
                String identity = !column.isIdentity()
                        ? ""
                        : column.source() == ColumnDefinition.Source.IDENTITY_ALWAYS ? "a" : "d";
                rows.add(
                        relation.id(),
                        column.name(),
                        column.type().oid(),
                        column.ordinal() + 1,
                        TypeFacts.packedModifiers(column.type()),
                        column.notNull(),
                        in.expression(column) != null,
                        identity,
                        column.isComputed() ? "s" : "",
                        false);
            }
        }
    }

    private static void descriptions(Inventory in, ViewTable rows) {
        for (SchemaObject object : in.all(SchemaObject.class)) {
            int width = object instanceof TableDefinition table
                    ? table.storedColumns().size()
                    : object instanceof ViewDefinition view ? view.columnNames().size() : 0;
            for (int column = Catalog.WHOLE_OBJECT; column < width; column++) {
                describe(in, object.id(), column, rows);
            }
            if (object instanceof TableDefinition table) {
                table.indexes().forEach(index -> describe(in, index.id(), Catalog.WHOLE_OBJECT, rows));
                table.checks().forEach(check -> describe(in, check.id(), Catalog.WHOLE_OBJECT, rows));
            }
        }
        in.catalog.schemas().forEach(schema -> describe(in, schema.id(), Catalog.WHOLE_OBJECT, rows));
    }

    private static void describe(Inventory in, int id, int column, ViewTable rows) {
        String comment = in.catalog.comment(id, column);
        if (comment != null) {
            rows.add(id, column + 1, comment);
        }
    }

    private static void types(Inventory in, ViewTable rows) {
        Map<String, Integer> schemas = in.schemas();
        Types.builtIn().forEach(type -> withArray(type, schemas.get(SYSTEM), rows));
        in.all(EnumDefinition.class).forEach(own -> withArray(own.type(), schemas.get(own.schema()), rows));
    }

    private static void withArray(SqlType element, @Nullable Integer schema, ViewTable rows) {
        SqlType array = Types.arrayOf(element);
        for (SqlType type : List.of(element, array)) {
            String category = type.category() == TypeId.Category.OTHER
                    ? "U"
                    : type.category().name().substring(0, 1);
            rows.add(
                    type.oid(),
                    type.catalogName(),
                    schema,
                    OWNER,
                    type.id() == TypeId.ENUM ? "e" : "b",
                    category,
                    0,
                    type == array ? element.oid() : 0,
                    type == array ? 0 : array.oid(),
                    0,
                    false,
                    TypeFacts.jdbcCode(type),
                    TypeFacts.size(type));
        }
    }
}
