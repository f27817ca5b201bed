package io.colonnade.jdbc;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Describes the database by queries on its system views. Every result has the columns that JDBC prescribes. */
final class JdbcDatabaseMetaData extends Capabilities {
    private static final String KEYS = """
            SELECT p.table_catalog AS PKTABLE_CAT, p.table_schema AS PKTABLE_SCHEM, p.table_name AS PKTABLE_NAME,
                p.column_name AS PKCOLUMN_NAME, f.table_catalog AS FKTABLE_CAT, f.table_schema AS FKTABLE_SCHEM,
                f.table_name AS FKTABLE_NAME, f.column_name AS FKCOLUMN_NAME, f.ordinal_position::smallint AS KEY_SEQ,
                (array_position(rules, r.update_rule) - 1)::smallint AS UPDATE_RULE,
                (array_position(rules, r.delete_rule) - 1)::smallint AS DELETE_RULE,
                r.constraint_name AS FK_NAME, r.unique_constraint_name AS PK_NAME,
                (CASE WHEN c.is_deferrable = 'NO' THEN 7 WHEN c.initially_deferred = 'YES' THEN 5 ELSE 6 END)::smallint
                    AS DEFERRABILITY
            FROM information_schema.referential_constraints r
            JOIN information_schema.table_constraints c USING (constraint_id)
            JOIN information_schema.key_column_usage f USING (constraint_id)
            JOIN colonnade.index_columns p ON p.index_schema = r.unique_constraint_schema
                AND p.index_name = r.unique_constraint_name AND p.ordinal_position = f.position_in_unique_constraint
            CROSS JOIN (SELECT ARRAY['CASCADE', 'RESTRICT', 'SET NULL', 'NO ACTION', 'SET DEFAULT'] AS rules) codes
            """;

    private final JdbcConnection connection;

    JdbcDatabaseMetaData(JdbcConnection connection) {
        this.connection = connection;
    }

    private MetadataQuery query(String select) {
        return new MetadataQuery(connection, select);
    }

    private ResultSet none(String columns) throws SQLException {
        return MetadataQuery.none(connection, columns);
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public String getURL() {
        return connection.url;
    }

    @Override
    public String getUserName() throws SQLException {
        return connection.open().environment().userName();
    }

    @Override
    public boolean isReadOnly() throws SQLException {
        return connection.isReadOnly();
    }

    @Override
    public boolean usesLocalFiles() {
        return !connection.url.startsWith("jdbc:colonnade:mem:");
    }

    @Override
    public ResultSet getCatalogs() throws SQLException {
        return query("SELECT datname AS TABLE_CAT FROM pg_catalog.pg_database").orderedBy("1");
    }

    @Override
    public ResultSet getSchemas() throws SQLException {
        return getSchemas(null, null);
    }

    @Override
    public ResultSet getSchemas(@Nullable String catalog, @Nullable String schemas) throws SQLException {
        return query(
                        "SELECT schema_name AS TABLE_SCHEM, catalog_name AS TABLE_CATALOG FROM information_schema.schemata")
                .in(catalog)
                .like("schema_name", schemas)
                .orderedBy("1");
    }

    @Override
    public ResultSet getTableTypes() throws SQLException {
        return query(
                        "SELECT unnest AS TABLE_TYPE FROM unnest(ARRAY['SYSTEM VIEW', 'TABLE', 'TEMPORARY TABLE', 'VIEW'])")
                .orderedBy("1");
    }

    @Override
    public ResultSet getTables(
            @Nullable String catalog, @Nullable String schemas, @Nullable String tables, String @Nullable [] types)
            throws SQLException {
        return query("""
                SELECT table_catalog AS TABLE_CAT, table_schema AS TABLE_SCHEM, table_name AS TABLE_NAME,
                    jdbc_type AS TABLE_TYPE, remarks AS REMARKS, NULL AS TYPE_CAT, NULL AS TYPE_SCHEM, NULL AS TYPE_NAME,
                    NULL AS SELF_REFERENCING_COL_NAME, NULL AS REF_GENERATION
                FROM information_schema.tables
                """)
                .in(catalog)
                .tablesLike(schemas, tables)
                .where("jdbc_type = ANY (?)", types)
                .orderedBy("4, 2, 3");
    }

    @Override
    public ResultSet getColumns(
            @Nullable String catalog, @Nullable String schemas, @Nullable String tables, @Nullable String columns)
            throws SQLException {
        return query("""
                SELECT table_catalog AS TABLE_CAT, table_schema AS TABLE_SCHEM, table_name AS TABLE_NAME,
                    column_name AS COLUMN_NAME, jdbc_type AS DATA_TYPE,
                    CASE WHEN column_default LIKE 'nextval(%' AND data_type LIKE '%int%'
                        THEN replace(replace(data_type, 'integer', 'int'), 'int', 'serial') ELSE udt_name END AS TYPE_NAME,
                    column_size AS COLUMN_SIZE, NULL::integer AS BUFFER_LENGTH, decimal_digits AS DECIMAL_DIGITS, 10 AS NUM_PREC_RADIX,
                    (is_nullable = 'YES')::integer AS NULLABLE, remarks AS REMARKS,
                    coalesce(column_default, generation_expression) AS COLUMN_DEF, NULL::integer AS SQL_DATA_TYPE,
                    NULL::integer AS SQL_DATETIME_SUB, CASE WHEN jdbc_type IN (1, 12) THEN column_size END
                        AS CHAR_OCTET_LENGTH, place AS ORDINAL_POSITION,
                    is_nullable AS IS_NULLABLE, NULL AS SCOPE_CATALOG, NULL AS SCOPE_SCHEMA, NULL AS SCOPE_TABLE,
                    NULL::smallint AS SOURCE_DATA_TYPE,
                    CASE WHEN column_default LIKE 'nextval(%' THEN 'YES' ELSE is_identity END AS IS_AUTOINCREMENT,
                    CASE is_generated WHEN 'ALWAYS' THEN 'YES' ELSE 'NO' END AS IS_GENERATEDCOLUMN
                FROM information_schema.columns
                """)
                .in(catalog)
                .tablesLike(schemas, tables)
                .like("column_name", columns)
                .orderedBy("2, 3, 17");
    }

    @Override
    public ResultSet getPrimaryKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return query("""
                SELECT table_catalog AS TABLE_CAT, table_schema AS TABLE_SCHEM, table_name AS TABLE_NAME,
                    column_name AS COLUMN_NAME, ordinal_position::smallint AS KEY_SEQ, index_name AS PK_NAME
                FROM colonnade.index_columns
                """)
                .in(catalog)
                .table("", schema, table)
                .where("is_primary = ?", true)
                .orderedBy("2, 3, 4");
    }

    @Override
    public ResultSet getBestRowIdentifier(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, int scope, boolean nullable)
            throws SQLException {
        return query("""
                SELECT 2::smallint AS SCOPE, column_name AS COLUMN_NAME, jdbc_type AS DATA_TYPE, udt_name AS TYPE_NAME,
                    column_size AS COLUMN_SIZE, NULL::integer AS BUFFER_LENGTH, decimal_digits::smallint AS DECIMAL_DIGITS,
                    1::smallint AS PSEUDO_COLUMN
                FROM colonnade.index_columns k JOIN information_schema.columns USING (table_schema, table_name, column_name)
                """)
                .in(catalog)
                .table("", schema, table)
                .where("is_primary = ?", true)
                .orderedBy("k.ordinal_position");
    }

    @Override
    public ResultSet getIndexInfo(
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String table,
            boolean unique,
            boolean approximate)
            throws SQLException {
        return query("""
                SELECT table_catalog AS TABLE_CAT, table_schema AS TABLE_SCHEM, table_name AS TABLE_NAME,
                    NOT is_unique AS NON_UNIQUE, NULL AS INDEX_QUALIFIER, index_name AS INDEX_NAME, 3::smallint AS TYPE,
                    ordinal_position::smallint AS ORDINAL_POSITION, column_name AS COLUMN_NAME, 'A' AS ASC_OR_DESC,
                    NULL::bigint AS CARDINALITY, NULL::bigint AS PAGES, predicate AS FILTER_CONDITION
                FROM colonnade.index_columns
                """)
                .in(catalog)
                .table("", schema, table)
                .where("is_unique >= ?", unique)
                .orderedBy("4, 6, 2, 8");
    }

    @Override
    public ResultSet getImportedKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return query(KEYS).in(catalog).table("f.", schema, table).orderedBy("2, 3, 12, constraint_id, 9");
    }

    @Override
    public ResultSet getExportedKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return getCrossReference(catalog, schema, table, null, null, null);
    }

    @Override
    public ResultSet getCrossReference(
            @Nullable String parentCatalog,
            @Nullable String parentSchema,
            @Nullable String parent,
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String table)
            throws SQLException {
        return query(KEYS)
                .in(parentCatalog)
                .in(catalog)
                .table("p.", parentSchema, parent)
                .table("f.", schema, table)
                .orderedBy("6, 7, 12, 9");
    }

    @Override
    public ResultSet getTypeInfo() throws SQLException {
        return query("""
                SELECT spelling AS TYPE_NAME, jdbc_type AS DATA_TYPE,
                    CASE typname WHEN 'numeric' THEN 1000 WHEN 'varchar' THEN 10485760 WHEN 'bpchar' THEN 10485760
                        ELSE column_size END AS PRECISION,
                    quote AS LITERAL_PREFIX, quote AS LITERAL_SUFFIX,
                    CASE WHEN typname = 'numeric' THEN 'precision,scale' WHEN typname IN ('varchar', 'bpchar') THEN 'length'
                        END AS CREATE_PARAMS,
                    1::smallint AS NULLABLE, typcategory NOT IN ('N', 'B', 'D', 'T') AS CASE_SENSITIVE,
                    (CASE WHEN typname = 'json' THEN 0 WHEN typcategory = 'S' THEN 3 ELSE 2 END)::smallint AS SEARCHABLE,
                    typcategory <> 'N' OR typname = 'oid' AS UNSIGNED_ATTRIBUTE, false AS FIXED_PREC_SCALE,
                    spelling <> typname AS AUTO_INCREMENT, NULL AS LOCAL_TYPE_NAME,
                    0::smallint AS MINIMUM_SCALE, (CASE typname WHEN 'numeric' THEN 1000 ELSE 0 END)::smallint AS MAXIMUM_SCALE,
                    NULL::integer AS SQL_DATA_TYPE, NULL::integer AS SQL_DATETIME_SUB, 10 AS NUM_PREC_RADIX
                FROM (SELECT *, CASE WHEN typcategory NOT IN ('N', 'B') THEN '''' END AS quote FROM pg_catalog.pg_type) t,
                    unnest(array_remove(ARRAY[typname, CASE typname WHEN 'int2' THEN 'smallserial' WHEN 'int4' THEN 'serial'
                        WHEN 'int8' THEN 'bigserial' END], NULL)) AS spelling
                """).orderedBy("2, typtype, typname <> 'varchar', oid, 1");
    }

    @Override
    public ResultSet getFunctions(@Nullable String catalog, @Nullable String schemas, @Nullable String functions)
            throws SQLException {
        return query("""
                SELECT routine_catalog AS FUNCTION_CAT, routine_schema AS FUNCTION_SCHEM, routine_name AS FUNCTION_NAME,
                    remarks AS REMARKS, (returns_rows::integer + 1)::smallint AS FUNCTION_TYPE, specific_name AS SPECIFIC_NAME
                FROM information_schema.routines
                """)
                .in(catalog)
                .like("routine_schema", schemas)
                .like("routine_name", functions)
                .orderedBy("3");
    }

    @Override
    public ResultSet getClientInfoProperties() throws SQLException {
        return query(
                        "SELECT '" + JdbcConnection.APPLICATION_NAME
                                + "' AS NAME, 63 AS MAX_LEN, '' AS DEFAULT_VALUE, 'The setting application_name' AS DESCRIPTION")
                .orderedBy("1");
    }
    // Users cannot define routines, privileges, structured types or hierarchies of tables, so these have no rows.
    @Override
    public ResultSet getFunctionColumns(
            @Nullable String catalog, @Nullable String schemas, @Nullable String functions, @Nullable String columns)
            throws SQLException {
        return none("""
                FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME COLUMN_NAME COLUMN_TYPE:int2 DATA_TYPE:int4 TYPE_NAME
                PRECISION:int4 LENGTH:int4 SCALE:int2 RADIX:int2 NULLABLE:int2 REMARKS CHAR_OCTET_LENGTH:int4
                ORDINAL_POSITION:int4 IS_NULLABLE SPECIFIC_NAME
                """);
    }

    @Override
    public ResultSet getProcedures(@Nullable String catalog, @Nullable String schemas, @Nullable String procedures)
            throws SQLException {
        return none("""
                PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME RESERVED1 RESERVED2 RESERVED3 REMARKS PROCEDURE_TYPE:int2
                SPECIFIC_NAME
                """);
    }

    @Override
    public ResultSet getProcedureColumns(
            @Nullable String catalog, @Nullable String schemas, @Nullable String procedures, @Nullable String columns)
            throws SQLException {
        return none("""
                PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME COLUMN_NAME COLUMN_TYPE:int2 DATA_TYPE:int4 TYPE_NAME
                PRECISION:int4 LENGTH:int4 SCALE:int2 RADIX:int2 NULLABLE:int2 REMARKS COLUMN_DEF SQL_DATA_TYPE:int4
                SQL_DATETIME_SUB:int4 CHAR_OCTET_LENGTH:int4 ORDINAL_POSITION:int4 IS_NULLABLE SPECIFIC_NAME
                """);
    }

    @Override
    public ResultSet getTablePrivileges(@Nullable String catalog, @Nullable String schemas, @Nullable String tables)
            throws SQLException {
        return none("TABLE_CAT TABLE_SCHEM TABLE_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE");
    }

    @Override
    public ResultSet getColumnPrivileges(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, @Nullable String columns)
            throws SQLException {
        return none("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE");
    }

    @Override
    public ResultSet getVersionColumns(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return none("""
                SCOPE:int2 COLUMN_NAME DATA_TYPE:int4 TYPE_NAME COLUMN_SIZE:int4 BUFFER_LENGTH:int4 DECIMAL_DIGITS:int2
                PSEUDO_COLUMN:int2
                """);
    }

    @Override
    public ResultSet getPseudoColumns(
            @Nullable String catalog, @Nullable String schemas, @Nullable String tables, @Nullable String columns)
            throws SQLException {
        return none("""
                TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int4 COLUMN_SIZE:int4 DECIMAL_DIGITS:int4
                NUM_PREC_RADIX:int4 COLUMN_USAGE REMARKS CHAR_OCTET_LENGTH:int4 IS_NULLABLE
                """);
    }

    @Override
    public ResultSet getUDTs(
            @Nullable String catalog, @Nullable String schemas, @Nullable String types, int @Nullable [] codes)
            throws SQLException {
        return none("TYPE_CAT TYPE_SCHEM TYPE_NAME CLASS_NAME DATA_TYPE:int4 REMARKS BASE_TYPE:int2");
    }

    @Override
    public ResultSet getSuperTypes(@Nullable String catalog, @Nullable String schemas, @Nullable String types)
            throws SQLException {
        return none("TYPE_CAT TYPE_SCHEM TYPE_NAME SUPERTYPE_CAT SUPERTYPE_SCHEM SUPERTYPE_NAME");
    }

    @Override
    public ResultSet getSuperTables(@Nullable String catalog, @Nullable String schemas, @Nullable String tables)
            throws SQLException {
        return none("TABLE_CAT TABLE_SCHEM TABLE_NAME SUPERTABLE_NAME");
    }

    @Override
    public ResultSet getAttributes(
            @Nullable String catalog, @Nullable String schemas, @Nullable String types, @Nullable String attributes)
            throws SQLException {
        return none("""
                TYPE_CAT TYPE_SCHEM TYPE_NAME ATTR_NAME DATA_TYPE:int4 ATTR_TYPE_NAME ATTR_SIZE:int4 DECIMAL_DIGITS:int4
                NUM_PREC_RADIX:int4 NULLABLE:int4 REMARKS ATTR_DEF SQL_DATA_TYPE:int4 SQL_DATETIME_SUB:int4
                CHAR_OCTET_LENGTH:int4 ORDINAL_POSITION:int4 IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE
                SOURCE_DATA_TYPE:int2
                """);
    }
}
