package io.colonnade.planner.syntax;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A statement that changes the catalog. */
public sealed interface SchemaCommand extends Command {
    enum ObjectKind {
        TABLE,
        VIEW,
        INDEX,
        SEQUENCE,
        TYPE,
        SCHEMA,
        EXTENSION
    }

    /** PERMANENT also stands for UNLOGGED; the others are temporary, by what a commit does to them. */
    enum Lifetime {
        PERMANENT,
        TEMPORARY,
        DELETE_ROWS_ON_COMMIT,
        DROP_ON_COMMIT
    }

    /** {@code constraints} has those written on columns too, in the order of the text. */
    record CreateTable(
            QualifiedName name,
            Lifetime lifetime,
            boolean ifNotExists,
            List<ColumnSpec> columns,
            List<Like> likes,
            List<ConstraintSpec> constraints)
            implements SchemaCommand {}

    /** @param place how many of the table's own columns stand before it */
    record Like(QualifiedName table, int place, Set<Part> included) {
        public enum Part {
            COMMENTS,
            COMPRESSION,
            CONSTRAINTS,
            DEFAULTS,
            GENERATED,
            IDENTITY,
            INDEXES,
            STATISTICS,
            STORAGE
        }
    }

    /** DROP ... IF EXISTS of a kind of object that cannot be made here, such as a trigger. */
    record DropAbsent(String kind, List<QualifiedName> names) implements SchemaCommand {}

    record CreateTableAs(
            QualifiedName name,
            Lifetime lifetime,
            boolean ifNotExists,
            List<Name> columns,
            Query query,
            boolean withData)
            implements SchemaCommand {}

    record CreateView(
            QualifiedName name, boolean temporary, boolean orReplace, List<Name> columns, Fragment<Query> query)
            implements SchemaCommand {}

    /**
     * @param method such as btree, if one was named
     * @param keys a plain column is an {@link Expression.Reference}
     */
    record CreateIndex(
            @Nullable Name name,
            QualifiedName table,
            boolean unique,
            boolean ifNotExists,
            boolean concurrently,
            @Nullable Name method,
            List<Fragment<Expression>> keys,
            List<Name> include,
            boolean nullsNotDistinct,
            @Nullable Fragment<Expression> where)
            implements SchemaCommand {}

    record CreateSequence(QualifiedName name, boolean temporary, boolean ifNotExists, SequenceOptions options)
            implements SchemaCommand {}

    record CreateSchema(Name name, boolean ifNotExists) implements SchemaCommand {}

    record CreateEnum(QualifiedName name, List<String> labels) implements SchemaCommand {}

    record CreateExtension(Name name, boolean ifNotExists) implements SchemaCommand {}

    record Drop(ObjectKind kind, List<QualifiedName> names, boolean ifExists, boolean cascade)
            implements SchemaCommand {}

    record Alter(ObjectKind kind, QualifiedName name, boolean ifExists, List<Alteration> actions)
            implements SchemaCommand {}

    /**
     * COMMENT ON an object or, with {@code column} or {@code constraint}, on a part of a table.
     *
     * @param text null removes the comment
     */
    record Comment(
            ObjectKind kind,
            QualifiedName name,
            @Nullable Name column,
            @Nullable Name constraint,
            @Nullable String text)
            implements SchemaCommand {}
}
