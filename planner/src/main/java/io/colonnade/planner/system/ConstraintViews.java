package io.colonnade.planner.system;

import static io.colonnade.planner.system.Inventory.yesOrNo;
import static io.colonnade.planner.system.StandardViews.INFORMATION_SCHEMA;

import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.CheckDefinition;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.ForeignKeyDefinition;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.syntax.ConstraintSpec;
import io.colonnade.planner.syntax.ConstraintSpec.Timing;
import io.colonnade.planner.types.describe.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The views of keys, checks and indexes. Names of constraints may repeat in a schema, so their ids are added. */
final class ConstraintViews {
    private static final String CONSTRAINT = "constraint_catalog constraint_schema constraint_name ";
    private static final String TABLE = "table_catalog table_schema table_name ";
    /** A constraint of any kind. {@code code} is PostgreSQL's letter for the kind. */
    private record Constraint(
            TableDefinition table,
            int id,
            String name,
            String code,
            String kind,
            List<Integer> columns,
            Timing timing,
            @Nullable ForeignKeyDefinition foreignKey) {}

    private ConstraintViews() {}

    static void declare(StandardViews views) {
        views.add(
                INFORMATION_SCHEMA,
                "table_constraints",
                CONSTRAINT + TABLE + "constraint_type is_deferrable initially_deferred enforced constraint_id:oid",
                (in, rows) -> constraints(in)
                        .forEach(c -> rows.add(
                                in.database,
                                c.table.schema(),
                                c.name,
                                in.database,
                                c.table.schema(),
                                c.table.name(),
                                c.kind,
                                yesOrNo(c.timing != Timing.NOT_DEFERRABLE),
                                yesOrNo(c.timing == Timing.INITIALLY_DEFERRED),
                                "YES",
                                c.id)));
        views.add(
                INFORMATION_SCHEMA,
                "key_column_usage",
                CONSTRAINT + TABLE
                        + "column_name ordinal_position:int4 position_in_unique_constraint:int4 constraint_id:oid",
                ConstraintViews::keyColumns);
        views.add(
                INFORMATION_SCHEMA,
                "constraint_column_usage",
                TABLE + "column_name " + CONSTRAINT,
                ConstraintViews::usedColumns);
        views.add(
                INFORMATION_SCHEMA,
                "referential_constraints",
                CONSTRAINT
                        + "unique_constraint_catalog unique_constraint_schema unique_constraint_name match_option update_rule delete_rule constraint_id:oid",
                ConstraintViews::references);
        views.add(
                INFORMATION_SCHEMA,
                "check_constraints",
                CONSTRAINT + "check_clause",
                (in, rows) -> in.tables()
                        .forEach(table -> table.checks()
                                .forEach(check -> rows.add(
                                        in.database,
                                        table.schema(),
                                        check.name(),
                                        check.condition().text()))));
        views.add(Catalog.SYSTEM, "pg_constraint", """
                oid:oid conname connamespace:oid contype condeferrable:bool condeferred:bool convalidated:bool
                conrelid:oid contypid:oid conindid:oid confrelid:oid confupdtype confdeltype conkey:int2[] confkey:int2[]
                """, ConstraintViews::postgresConstraints);
        views.add(
                Catalog.SYSTEM,
                "pg_index",
                """
                indexrelid:oid indrelid:oid indnatts:int2 indnkeyatts:int2 indisunique:bool indisprimary:bool
                indisclustered:bool indisvalid:bool indkey:int2[] indpred
                """,
                (in, rows) -> in.tables()
                        .forEach(table -> Inventory.indexes(table)
                                .forEach(index -> rows.add(
                                        index.id(),
                                        table.id(),
                                        index.columns().size(),
                                        index.columns().size(),
                                        index.isUnique(),
                                        index == table.primaryKey(),
                                        false,
                                        true,
                                        numbers(table, index.columns()),
                                        Inventory.predicate(table, index)))));
        views.add(
                Catalog.SYSTEM,
                "pg_indexes",
                "schemaname tablename indexname tablespace indexdef",
                (in, rows) -> in.tables()
                        .forEach(table -> Inventory.indexes(table)
                                .forEach(index -> rows.add(
                                        table.schema(), table.name(), index.name(), null, definition(table, index)))));
        views.add(
                StandardViews.OWN_SCHEMA,
                "index_columns",
                TABLE
                        + "index_schema index_name is_unique:bool is_primary:bool ordinal_position:int4 column_name predicate",
                ConstraintViews::indexColumns);
    }

    private static List<Constraint> constraints(Inventory in) {
        List<Constraint> all = new ArrayList<>();
        for (TableDefinition table : in.tables()) {
            for (IndexDefinition index : table.indexes()) {
                boolean primary = index == table.primaryKey();
                if (index.isConstraint()) {
                    all.add(new Constraint(
                            table,
                            index.id(),
                            index.name(),
                            primary ? "p" : "u",
                            primary ? "PRIMARY KEY" : "UNIQUE",
                            index.columns(),
                            index.timing(),
                            null));
                }
            }
            for (ForeignKeyDefinition key : table.foreignKeys()) {
                all.add(new Constraint(
                        table, key.id(), key.name(), "f", "FOREIGN KEY", key.columns(), key.timing(), key));
            }
            for (CheckDefinition check : table.checks()) {
                List<Integer> read = table.columns().stream()
                        .map(ColumnDefinition::ordinal)
                        .filter(check.condition()::reads)
                        .toList();
                all.add(new Constraint(
                        table, check.id(), check.name(), "c", "CHECK", read, Timing.NOT_DEFERRABLE, null));
            }
        }
        return all;
    }

    private static void keyColumns(Inventory in, ViewTable rows) {
        for (Constraint c : constraints(in)) {
            ForeignKeyDefinition key = c.foreignKey;
            for (int i = 0; i < c.columns.size() && !c.code.equals("c"); i++) {
                Integer inParent = key == null
                        ? null
                        : in.catalog
                                        .table(key.parentId())
                                        .index(key.parentIndexId())
                                        .columns()
                                        .indexOf(key.parentColumns().get(i))
                                + 1;
                rows.add(
                        in.database,
                        c.table.schema(),
                        c.name,
                        in.database,
                        c.table.schema(),
                        c.table.name(),
                        c.table.column(c.columns.get(i)).name(),
                        i + 1,
                        inParent,
                        c.id);
            }
        }
    }

    private static void usedColumns(Inventory in, ViewTable rows) {
        for (Constraint c : constraints(in)) {
            TableDefinition used = c.foreignKey == null ? c.table : in.catalog.table(c.foreignKey.parentId());
            for (int ordinal : c.foreignKey == null ? c.columns : c.foreignKey.parentColumns()) {
                rows.add(
                        in.database,
                        used.schema(),
                        used.name(),
                        used.column(ordinal).name(),
                        in.database,
                        c.table.schema(),
                        c.name);
            }
        }
    }

    private static void references(Inventory in, ViewTable rows) {
        for (TableDefinition table : in.tables()) {
            for (ForeignKeyDefinition key : table.foreignKeys()) {
                TableDefinition parent = in.catalog.table(key.parentId());
                rows.add(
                        in.database,
                        table.schema(),
                        key.name(),
                        in.database,
                        parent.schema(),
                        parent.index(key.parentIndexId()).name(),
                        key.matchFull() ? "FULL" : "NONE",
                        key.onUpdate().name().replace('_', ' '),
                        key.onDelete().name().replace('_', ' '),
                        key.id());
            }
        }
    }

    private static void postgresConstraints(Inventory in, ViewTable rows) {
        Map<String, Integer> schemas = in.schemas();
        for (Constraint c : constraints(in)) {
            ForeignKeyDefinition key = c.foreignKey;
            rows.add(
                    c.id,
                    c.name,
                    schemas.get(c.table.schema()),
                    c.code,
                    c.timing != Timing.NOT_DEFERRABLE,
                    c.timing == Timing.INITIALLY_DEFERRED,
                    true,
                    c.table.id(),
                    0,
                    key != null ? key.parentIndexId() : c.code.equals("c") ? 0 : c.id,
                    key == null ? 0 : key.parentId(),
                    key == null ? " " : code(key.onUpdate()),
                    key == null ? " " : code(key.onDelete()),
                    numbers(c.table, c.columns),
                    key == null ? null : numbers(in.catalog.table(key.parentId()), key.parentColumns()));
        }
    }

    private static String code(ConstraintSpec.Action action) {
        return switch (action) {
            case NO_ACTION -> "a";
            case RESTRICT -> "r";
            case CASCADE -> "c";
            case SET_NULL -> "n";
            case SET_DEFAULT -> "d";
        };
    }
    /** Columns count from one, and an expression is zero. */
    private static List<Long> numbers(TableDefinition table, List<Integer> ordinals) {
        return ordinals.stream()
                .map(ordinal -> table.column(ordinal).isVisible() ? ordinal + 1L : 0L)
                .toList();
    }

    private static void indexColumns(Inventory in, ViewTable rows) {
        for (TableDefinition table : in.tables()) {
            for (IndexDefinition index : Inventory.indexes(table)) {
                int place = 0;
                for (int ordinal : index.columns()) {
                    rows.add(
                            in.database,
                            table.schema(),
                            table.name(),
                            table.schema(),
                            index.name(),
                            index.isUnique(),
                            index == table.primaryKey(),
                            ++place,
                            Inventory.keyText(table, ordinal),
                            Inventory.predicate(table, index));
                }
            }
        }
    }

    private static String definition(TableDefinition table, IndexDefinition index) {
        StringJoiner keys = new StringJoiner(", ", "(", ")");
        for (int ordinal : index.columns()) {
            String key = Inventory.keyText(table, ordinal);
            keys.add(table.column(ordinal).isVisible() ? Quoting.identifier(key) : "(" + key + ")");
        }
        return "CREATE " + (index.isUnique() ? "UNIQUE " : "") + "INDEX " + Quoting.identifier(index.name()) + " ON "
                + Inventory.qualified(table) + " USING btree " + keys
                + (index.nullsNotDistinct() ? " NULLS NOT DISTINCT" : "")
                + (index.isPartial() ? " WHERE " + Inventory.predicate(table, index) : "");
    }
}
