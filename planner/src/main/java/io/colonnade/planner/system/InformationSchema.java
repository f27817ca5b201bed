package io.colonnade.planner.system;

import static io.colonnade.planner.system.Inventory.yesOrNo;
import static io.colonnade.planner.system.StandardViews.INFORMATION_SCHEMA;

import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.EnumDefinition;
import io.colonnade.planner.catalog.FolderTable;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.catalog.SequenceDefinition;
import io.colonnade.planner.catalog.SystemView;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.catalog.ViewDefinition;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.registry.Functions;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.describe.TypeFacts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The standard views of schemas, tables, columns, sequences and routines. The last columns of some serve JDBC. */
final class InformationSchema {
    private InformationSchema() {}

    static void declare(StandardViews views) {
        views.add(
                INFORMATION_SCHEMA,
                "schemata",
                "catalog_name schema_name schema_owner",
                (in, rows) ->
                        in.schemas().keySet().forEach(name -> rows.add(in.database, name, in.environment.userName())));
        views.add(
                INFORMATION_SCHEMA,
                "tables",
                "table_catalog table_schema table_name table_type is_insertable_into jdbc_type remarks",
                InformationSchema::tables);
        views.add(
                INFORMATION_SCHEMA,
                "columns",
                """
                table_catalog table_schema table_name column_name ordinal_position:int4 column_default is_nullable
                data_type character_maximum_length:int4 numeric_precision:int4 numeric_precision_radix:int4
                numeric_scale:int4 datetime_precision:int4 collation_name domain_name udt_catalog udt_schema udt_name
                is_identity identity_generation is_generated generation_expression is_updatable
                place:int4 jdbc_type:int4 column_size:int4 decimal_digits:int4 remarks
                """,
                (in, rows) -> in.relations().forEach(relation -> columns(in, relation, rows)));
        views.add(
                INFORMATION_SCHEMA,
                "views",
                "table_catalog table_schema table_name view_definition check_option is_updatable",
                (in, rows) -> in.all(ViewDefinition.class)
                        .forEach(view -> rows.add(
                                in.database,
                                view.schema(),
                                view.name(),
                                view.query().text(),
                                "NONE",
                                "NO")));
        views.add(INFORMATION_SCHEMA, "sequences", """
                sequence_catalog sequence_schema sequence_name data_type numeric_precision:int4
                numeric_precision_radix:int4 numeric_scale:int4 start_value minimum_value maximum_value increment
                cycle_option
                """, InformationSchema::sequences);
        views.add(
                INFORMATION_SCHEMA,
                "routines",
                "specific_name routine_catalog routine_schema routine_name routine_type returns_rows:bool remarks",
                InformationSchema::routines);
    }

    private static void tables(Inventory in, ViewTable rows) {
        for (SchemaObject relation : in.relations()) {
            boolean table = relation instanceof TableDefinition || relation instanceof FolderTable;
            boolean temporary = relation.isTemporary();
            String jdbcType = table
                    ? (temporary ? "TEMPORARY TABLE" : "TABLE")
                    : relation instanceof SystemView ? "SYSTEM VIEW" : "VIEW";
            rows.add(
                    in.database,
                    relation.schema(),
                    relation.name(),
                    table ? (temporary ? "LOCAL TEMPORARY" : "BASE TABLE") : "VIEW",
                    yesOrNo(relation instanceof TableDefinition),
                    jdbcType,
                    in.catalog.comment(relation.id(), Catalog.WHOLE_OBJECT));
        }
    }

    private static void columns(Inventory in, SchemaObject relation, ViewTable rows) {
        int place = 0;
        for (ColumnDefinition column : Inventory.columns(relation)) {
            SqlType type = column.type();
            TypeId id = type.id();
            boolean generated = column.isComputed();
            boolean timed = type.category() == TypeId.Category.DATETIME || id == TypeId.INTERVAL;
            Integer digits = TypeFacts.fractionDigits(type);
            String generation = column.source() == ColumnDefinition.Source.IDENTITY_ALWAYS ? "ALWAYS" : "BY DEFAULT";
            rows.add(
                    in.database,
                    relation.schema(),
                    relation.name(),
                    column.name(),
                    column.ordinal() + 1,
                    generated ? null : in.expression(column),
                    yesOrNo(!column.notNull()),
                    id == TypeId.ARRAY ? "ARRAY" : id == TypeId.ENUM ? "USER-DEFINED" : id.sqlName(),
                    type.length() > 0 ? type.length() : null,
                    precision(type),
                    id.isNumber() ? (Object) (id == TypeId.NUMERIC ? 10 : 2) : null,
                    id.isExact() && precision(type) != null ? digits : null,
                    timed ? digits : null,
                    null,
                    null,
                    in.database,
                    in.catalog.object(type.oid()) instanceof EnumDefinition own ? own.schema() : Catalog.SYSTEM,
                    type.catalogName(),
                    yesOrNo(column.isIdentity()),
                    column.isIdentity() ? generation : null,
                    generated ? "ALWAYS" : "NEVER",
                    generated ? in.expression(column) : null,
                    yesOrNo(relation instanceof TableDefinition),
                    ++place,
                    TypeFacts.jdbcCode(type),
                    TypeFacts.size(type),
                    type.equals(Types.NUMERIC) ? null : digits,
                    in.catalog.comment(relation.id(), column.ordinal()));
        }
    }

    private static @Nullable Integer precision(SqlType type) {
        return switch (type.id()) {
            case SMALLINT -> Short.SIZE;
            case INTEGER -> Integer.SIZE;
            case BIGINT -> Long.SIZE;
            case REAL -> 24;
            case DOUBLE -> 53;
            case NUMERIC -> type.precision() == SqlType.NONE ? null : type.precision();
            default -> null;
        };
    }

    private static void sequences(Inventory in, ViewTable rows) {
        for (SequenceDefinition sequence : in.all(SequenceDefinition.class)) {
            SequenceDefinition.Range range = sequence.range();
            if (sequence.ownerId() == 0
                    || !in.catalog
                            .table(sequence.ownerId())
                            .column(sequence.ownerColumn())
                            .isIdentity()) {
                rows.add(
                        in.database,
                        sequence.schema(),
                        sequence.name(),
                        range.type().name(),
                        precision(range.type()),
                        2,
                        0,
                        Long.toString(range.start()),
                        Long.toString(range.minimum()),
                        Long.toString(range.maximum()),
                        Long.toString(range.increment()),
                        yesOrNo(range.cycle()));
            }
        }
    }

    private static void routines(Inventory in, ViewTable rows) {
        for (List<Declarations.Entry> family : Functions.all().values()) {
            for (Declarations.Entry entry : family) {
                for (String name : entry.name().split(" ", -1)) {
                    if (Character.isLetter(name.charAt(0))) {
                        rows.add(
                                name,
                                in.database,
                                Catalog.SYSTEM,
                                name,
                                "FUNCTION",
                                entry.form() == Declarations.Form.TABLE,
                                entry.description());
                    }
                }
            }
        }
    }
}
