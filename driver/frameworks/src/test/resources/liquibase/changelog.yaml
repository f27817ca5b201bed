databaseChangeLog:
  - changeSet:
      id: tables
      author: test
      changes:
        - createTable:
            tableName: shop
            remarks: Shops
            columns:
              - column: {name: id, type: bigint, autoIncrement: true, constraints: {primaryKey: true}}
              - column: {name: name, type: varchar(40), constraints: {nullable: false, unique: true}}
              - column: {name: opened, type: datetime, defaultValueComputed: now()}
        - createTable:
            tableName: sale
            columns:
              - column: {name: shop, type: bigint}
              - column: {name: paid, type: boolean, defaultValueBoolean: false}
        - createSequence: {sequenceName: tickets}
        - insert:
            tableName: shop
            columns:
              - column: {name: name, value: first}
  - changeSet:
      id: relations
      author: test
      dbms: postgresql
      preConditions:
        - tableExists: {tableName: sale}
        - columnExists: {tableName: sale, columnName: shop}
        - sequenceExists: {sequenceName: tickets}
        - primaryKeyExists: {tableName: shop}
        - not:
            - indexExists: {indexName: sale_shop}
        - not:
            - foreignKeyConstraintExists: {foreignKeyTableName: sale, foreignKeyName: sale_to_shop}
        - not:
            - viewExists: {viewName: paid_sale}
      changes:
        - addForeignKeyConstraint: {constraintName: sale_to_shop, baseTableName: sale, baseColumnNames: shop, referencedTableName: shop, referencedColumnNames: id}
        - createIndex:
            indexName: sale_shop
            tableName: sale
            columns:
              - column: {name: shop}
        - renameColumn: {tableName: shop, oldColumnName: name, newColumnName: title}
        - createView: {viewName: paid_sale, selectQuery: SELECT shop FROM sale WHERE paid}
