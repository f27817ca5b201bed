package io.colonnade.planner.parse;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.parse.lex.Tokens;
import io.colonnade.planner.syntax.ColumnSpec;
import io.colonnade.planner.syntax.Command;
import io.colonnade.planner.syntax.ConstraintSpec;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Fragment;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.syntax.SchemaCommand;
import io.colonnade.planner.syntax.SessionCommand;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads CREATE, DROP and COMMENT. JSqlParser takes any words at all in these, so it gets only their expressions. */
final class SchemaReader {
    private static final String OTHER_OBJECTS = """
            access aggregate cast collation constraint conversion database default domain event foreign function group \
            language large materialized operator owned policy procedure publication role routine rule server \
            statistics subscription system tablespace text transform trigger user""";

    private static final List<String> ABSENT_KINDS = List.of(
            "function",
            "procedure",
            "routine",
            "aggregate",
            "domain",
            "trigger",
            "policy",
            "rule",
            "materialized view");

    private final Tokens tokens;

    SchemaReader(Tokens tokens) {
        this.tokens = tokens;
    }

    static boolean cascade(Tokens tokens) {
        return !tokens.accept("restrict") && tokens.accept("cascade");
    }

    static SchemaCommand.ObjectKind objectKind(Tokens tokens, String verb) {
        for (SchemaCommand.ObjectKind kind : SchemaCommand.ObjectKind.values()) {
            if (tokens.accept(kind.name().toLowerCase(Locale.ROOT))) {
                return kind;
            }
        }
        throw otherObject(tokens, verb);
    }

    private static SqlError otherObject(Tokens tokens, String verb) {
        if (tokens.at("materialized")) {
            return tokens.unsupported(verb + "MATERIALIZED VIEW");
        } else if (tokens.at("recursive", "view")) {
            return tokens.unsupported(verb + "RECURSIVE VIEW").withHint("Use a view with WITH RECURSIVE.");
        } else if (tokens.at("constraint", "trigger") || tokens.at("event", "trigger")) {
            return tokens.unsupported(verb + "TRIGGER");
        }
        tokens.refuse(verb, OTHER_OBJECTS);
        return tokens.syntaxError();
    }

    SchemaCommand create() {
        tokens.advance();
        boolean orReplace = tokens.accept("or", "replace");
        boolean scoped = tokens.accept("local") || tokens.accept("global");
        boolean temporary = tokens.accept("temp") || tokens.accept("temporary");
        if (scoped && !temporary) {
            throw tokens.syntaxError();
        } else if (tokens.accept("view")) {
            return view(temporary, orReplace);
        } else if (orReplace) {
            throw otherObject(tokens, "CREATE ");
        }
        boolean unlogged = !temporary && tokens.accept("unlogged");
        if (tokens.accept("table")) {
            return table(temporary);
        } else if (tokens.accept("sequence")) {
            boolean ifNotExists = ifNotExists();
            QualifiedName name = tokens.qualifiedName();
            return new SchemaCommand.CreateSequence(
                    name, temporary, ifNotExists, new TableReader(tokens).sequenceOptions());
        } else if (temporary || unlogged) {
            throw otherObject(tokens, "CREATE ");
        } else if (tokens.at("index") || tokens.at("unique")) {
            return index();
        } else if (tokens.accept("schema")) {
            return schema();
        } else if (tokens.accept("type")) {
            return enumType();
        } else if (tokens.accept("extension")) {
            return extension();
        }
        throw otherObject(tokens, "CREATE ");
    }

    private boolean ifNotExists() {
        return tokens.accept("if", "not", "exists");
    }

    private SchemaCommand table(boolean temporary) {
        boolean ifNotExists = ifNotExists();
        QualifiedName name = tokens.qualifiedName();
        tokens.refuse("CREATE TABLE ... ", "of partition");
        if (!tokens.at("(")
                || ((tokens.peek(2).equals(",") || tokens.peek(2).equals(")"))
                        && !tokens.peek(1).equals(")"))) {
            List<Name> columns = tokens.optionalColumnList();
            SchemaCommand.Lifetime lifetime = tableOptions(temporary);
            tokens.expect("as");
            Query query = Fragments.query(tokens);
            boolean withData = tokens.accept("with", "data") || !tokens.accept("with", "no", "data");
            return new SchemaCommand.CreateTableAs(name, lifetime, ifNotExists, columns, query, withData);
        }
        tokens.advance();
        TableReader reader = new TableReader(tokens);
        List<ColumnSpec> columns = new ArrayList<>();
        List<SchemaCommand.Like> likes = new ArrayList<>();
        List<ConstraintSpec> constraints = new ArrayList<>();
        if (!tokens.at(")")) {
            do {
                if (tokens.accept("like")) {
                    likes.add(like(columns.size()));
                } else if (reader.atConstraint()) {
                    constraints.add(reader.tableConstraint());
                } else {
                    columns.add(reader.column(constraints));
                }
            } while (tokens.accept(","));
        }
        tokens.expect(")");
        return new SchemaCommand.CreateTable(name, tableOptions(temporary), ifNotExists, columns, likes, constraints);
    }

    private SchemaCommand.Like like(int place) {
        QualifiedName table = tokens.qualifiedName();
        Set<SchemaCommand.Like.Part> included = new HashSet<>();
        while (tokens.at("including") || tokens.at("excluding")) {
            boolean including = tokens.label().text().equals("including");
            List<SchemaCommand.Like.Part> parts = new ArrayList<>(List.of(SchemaCommand.Like.Part.values()));
            parts.removeIf(part -> !tokens.at("all") && !tokens.at(part.name().toLowerCase(Locale.ROOT)));
            if (parts.isEmpty()) {
                throw tokens.syntaxError();
            }
            tokens.advance();
            parts.forEach(including ? included::add : included::remove);
        }
        return new SchemaCommand.Like(table, place, included);
    }

    private SchemaCommand.Lifetime tableOptions(boolean temporary) {
        tokens.refuse("CREATE TABLE ... ", "inherits partition");
        tokens.accept("using", "heap");
        tokens.accept("without", "oids");
        TableReader.skipStorageParameters(tokens);
        SchemaCommand.Lifetime lifetime =
                temporary ? SchemaCommand.Lifetime.TEMPORARY : SchemaCommand.Lifetime.PERMANENT;
        if (tokens.accept("on", "commit")) {
            if (!temporary) {
                throw new SqlError(SqlState.INVALID_TABLE_DEFINITION, "ON COMMIT can only be used on temporary tables");
            } else if (tokens.accept("drop")) {
                lifetime = SchemaCommand.Lifetime.DROP_ON_COMMIT;
            } else if (tokens.accept("delete", "rows")) {
                lifetime = SchemaCommand.Lifetime.DELETE_ROWS_ON_COMMIT;
            } else {
                tokens.expect("preserve", "rows");
            }
        }
        TableReader.skipStorageParameters(tokens);
        return lifetime;
    }

    private SchemaCommand view(boolean temporary, boolean orReplace) {
        QualifiedName name = tokens.qualifiedName();
        List<Name> columns = tokens.optionalColumnList();
        if (tokens.at("with")) {
            throw tokens.unsupported("a view with options");
        }
        tokens.expect("as");
        int first = tokens.position();
        Fragment<Query> query = new Fragment<>(Fragments.query(tokens), first, tokens.position() - 1);
        if (tokens.at("with")) {
            throw tokens.unsupported("WITH CHECK OPTION");
        }
        return new SchemaCommand.CreateView(name, temporary, orReplace, columns, query);
    }

    private SchemaCommand index() {
        boolean unique = tokens.accept("unique");
        tokens.expect("index");
        boolean concurrently = tokens.accept("concurrently");
        boolean ifNotExists = ifNotExists();
        Name name = !ifNotExists && tokens.at("on") ? null : tokens.name();
        tokens.expect("on");
        QualifiedName table = tokens.tableName();
        Name method = tokens.accept("using") ? tokens.name() : null;
        List<Fragment<Expression>> keys = new ArrayList<>();
        tokens.expect("(");
        do {
            keys.add(indexKey());
        } while (tokens.accept(","));
        tokens.expect(")");
        List<Name> include = tokens.accept("include") ? tokens.columnList() : List.of();
        boolean nullsNotDistinct = TableReader.nullsNotDistinct(tokens);
        TableReader.skipStorageParameters(tokens);
        Fragment<Expression> where = tokens.accept("where") ? Fragments.keptExpression(tokens) : null;
        return new SchemaCommand.CreateIndex(
                name, table, unique, ifNotExists, concurrently, method, keys, include, nullsNotDistinct, where);
    }

    private Fragment<Expression> indexKey() {
        Fragment<Expression> key = Fragments.keptExpression(tokens);
        // An operator class chooses how PostgreSQL searches, not what it finds.
        if (tokens.peek().endsWith("_ops")) {
            tokens.advance();
        }
        // So does a direction.
        if (!tokens.accept("asc")) {
            tokens.accept("desc");
        }
        if (!tokens.accept("nulls", "first")) {
            tokens.accept("nulls", "last");
        }
        return key;
    }

    private SchemaCommand schema() {
        boolean ifNotExists = ifNotExists();
        boolean namedByOwner = tokens.accept("authorization");
        Name name = tokens.name();
        if (!namedByOwner && tokens.accept("authorization")) {
            tokens.label();
        }
        tokens.refuse("CREATE SCHEMA with a nested ", "create grant");
        return new SchemaCommand.CreateSchema(name, ifNotExists);
    }

    private SchemaCommand enumType() {
        QualifiedName name = tokens.qualifiedName();
        if (!tokens.accept("as", "enum", "(")) {
            throw tokens.unsupported("CREATE TYPE other than AS ENUM");
        }
        List<String> labels = new ArrayList<>();
        if (!tokens.at(")")) {
            do {
                labels.add(tokens.string());
            } while (tokens.accept(","));
        }
        tokens.expect(")");
        return new SchemaCommand.CreateEnum(name, labels);
    }

    private SchemaCommand extension() {
        boolean ifNotExists = ifNotExists();
        Name name = tokens.name();
        tokens.accept("with");
        while (tokens.accept("schema") || tokens.accept("version")) {
            tokens.optionValue();
        }
        tokens.accept("cascade");
        return new SchemaCommand.CreateExtension(name, ifNotExists);
    }

    Command drop() {
        tokens.advance();
        if (tokens.accept("database")) {
            boolean ifExists = tokens.accept("if", "exists");
            String name = tokens.name().text();
            tokens.accept("with");
            tokens.accept("(", "force", ")");
            return new SessionCommand.DropDatabase(name, ifExists);
        }
        for (String absent : ABSENT_KINDS) {
            if (tokens.accept((absent + " if exists").split(" ", -1))) {
                return dropAbsent(absent);
            }
        }
        SchemaCommand.ObjectKind kind = objectKind(tokens, "DROP ");
        if (kind == SchemaCommand.ObjectKind.INDEX) {
            tokens.accept("concurrently");
        }
        boolean ifExists = tokens.accept("if", "exists");
        return new SchemaCommand.Drop(kind, tokens.tableNames(), ifExists, cascade(tokens));
    }

    private SchemaCommand dropAbsent(String kind) {
        List<QualifiedName> names = new ArrayList<>();
        do {
            names.add(tokens.qualifiedName());
            if (tokens.at("(")) {
                tokens.moveTo(tokens.position() + tokens.closing(0));
                tokens.expect(")");
            }
        } while (tokens.accept(","));
        if (tokens.accept("on")) {
            tokens.qualifiedName();
        }
        cascade(tokens);
        return new SchemaCommand.DropAbsent(kind, names);
    }

    SchemaCommand comment() {
        tokens.expect("comment", "on");
        SchemaCommand.ObjectKind kind = SchemaCommand.ObjectKind.TABLE;
        QualifiedName name;
        Name column = null;
        Name constraint = null;
        if (tokens.accept("column")) {
            int first = tokens.position();
            List<String> parts = tokens.dottedName();
            if (parts.size() < 2) {
                throw new SqlError(SqlState.SYNTAX_ERROR, "column name must be qualified").at(first);
            }
            column = new Name(parts.remove(parts.size() - 1), first);
            name = tokens.qualified(parts, first);
        } else if (tokens.accept("constraint")) {
            constraint = tokens.name();
            tokens.expect("on");
            name = tokens.qualifiedName();
        } else {
            kind = objectKind(tokens, "COMMENT ON ");
            name = tokens.qualifiedName();
        }
        tokens.expect("is");
        return new SchemaCommand.Comment(
                kind, name, column, constraint, tokens.accept("null") ? null : tokens.string());
    }
}
