package io.colonnade.planner.parse;

import io.colonnade.planner.parse.lex.Tokens;
import io.colonnade.planner.syntax.Command;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads one statement: it picks the reader by the first word, and reads EXPLAIN, COPY and TRUNCATE itself. */
final class CommandReader {
    private final Tokens tokens;

    CommandReader(Tokens tokens) {
        this.tokens = tokens;
    }

    Command command() {
        return switch (tokens.peek()) {
            case "select", "values", "table", "(", "with", "insert", "update", "delete", "merge" -> queryOrChange();
            case "create" -> new SchemaReader(tokens).create();
            case "drop" -> new SchemaReader(tokens).drop();
            case "comment" -> new SchemaReader(tokens).comment();
            case "alter" -> new AlterReader(tokens).alter();
            case "explain" -> explain();
            case "copy" -> copy();
            case "truncate" -> truncate();
            case "do" -> throw tokens.unsupported("DO (PL/pgSQL)");
            default -> {
                tokens.refuse("", """
                call close cluster deallocate declare execute fetch grant import listen load move notify \
                prepare reassign refresh revoke security unlisten""");
                yield new SessionReader(tokens).command();
            }
        };
    }

    private Command queryOrChange() {
        return ChangeReader.startsChange(tokens, 0)
                ? new ChangeReader(tokens).change()
                : Fragments.queryStatement(tokens);
    }

    private Command explain() {
        tokens.advance();
        List<Command.Option> options = new ArrayList<>();
        if (tokens.at("(") && !QueryFeeder.startsSubquery(tokens, 0)) {
            options = options(tokens);
        } else {
            if (tokens.at("analyze") || tokens.at("analyse")) {
                options.add(new Command.Option("analyze", null, List.of(), tokens.advance()));
            }
            if (tokens.at("verbose")) {
                options.add(new Command.Option("verbose", null, List.of(), tokens.advance()));
            }
        }
        tokens.refuse("EXPLAIN ", "create execute declare refresh");
        return new Command.Explain(queryOrChange(), options);
    }

    static List<Command.Option> options(Tokens tokens) {
        List<Command.Option> options = new ArrayList<>();
        tokens.expect("(");
        do {
            Name name = tokens.label();
            if (tokens.accept(".")) {
                name = new Name(name + "." + tokens.label(), name.token());
            }
            tokens.accept("=");
            List<Name> columns = tokens.optionalColumnList();
            String value = tokens.at(",") || tokens.at(")") ? null : tokens.accept("*") ? "*" : tokens.optionValue();
            options.add(new Command.Option(name.text(), value, columns, name.token()));
        } while (tokens.accept(","));
        tokens.expect(")");
        return options;
    }

    private Command copy() {
        tokens.advance();
        QualifiedName table = null;
        List<Name> columns = List.of();
        Query query = null;
        if (tokens.accept("(")) {
            tokens.refuse("COPY of ", "insert update delete");
            query = Fragments.query(tokens);
            tokens.expect(")");
        } else {
            table = tokens.qualifiedName();
            columns = tokens.optionalColumnList();
        }
        boolean from = table != null && tokens.accept("from");
        if (!from) {
            tokens.expect("to");
        }
        tokens.refuse("COPY with a ", "program");
        String file = tokens.accept("stdin") || tokens.accept("stdout") ? null : tokens.string();
        tokens.accept("with");
        List<Command.Option> options = tokens.at("(") ? options(tokens) : oldCopyOptions();
        tokens.refuse("COPY with ", "where");
        return new Command.Copy(table, columns, query, from, file, options);
    }

    private List<Command.Option> oldCopyOptions() {
        List<Command.Option> options = new ArrayList<>();
        while (true) {
            int token = tokens.position();
            String word = tokens.peek();
            if (tokens.accept("csv") || tokens.accept("binary")) {
                options.add(new Command.Option("format", word, List.of(), token));
            } else if (tokens.accept("header") || tokens.accept("freeze")) {
                options.add(new Command.Option(word, null, List.of(), token));
            } else if (tokens.accept("force", "not", "null")) {
                options.add(new Command.Option("force_not_null", null, tokens.names(), token));
            } else if (tokens.accept("force")) {
                String name = "force_" + tokens.label().text();
                boolean all = tokens.accept("*");
                options.add(new Command.Option(name, all ? "*" : null, all ? List.of() : tokens.names(), token));
            } else if (Set.of("delimiter", "null", "quote", "escape", "encoding")
                    .contains(word)) {
                tokens.advance();
                tokens.accept("as");
                options.add(new Command.Option(word, tokens.string(), List.of(), token));
            } else {
                return options;
            }
        }
    }

    private Command truncate() {
        tokens.advance();
        tokens.accept("table");
        List<QualifiedName> tables = tokens.tableNames();
        boolean restart = !tokens.accept("continue", "identity") && tokens.accept("restart", "identity");
        return new Command.Truncate(tables, restart, SchemaReader.cascade(tokens));
    }
}
