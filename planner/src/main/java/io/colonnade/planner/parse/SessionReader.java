package io.colonnade.planner.parse;

import io.colonnade.planner.parse.lex.TokenKind;
import io.colonnade.planner.parse.lex.Tokens;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.SessionCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads the commands about transactions and settings, most of which JSqlParser lacks. */
final class SessionReader {
    private static final List<String> LOCK_MODES = List.of(
            "access share",
            "row share",
            "row exclusive",
            "share update exclusive",
            "share row exclusive",
            "share",
            "exclusive",
            "access exclusive");

    private final Tokens tokens;

    SessionReader(Tokens tokens) {
        this.tokens = tokens;
    }

    SessionCommand command() {
        String verb = tokens.peek();
        int token = tokens.advance();
        return switch (verb) {
            case "begin" -> {
                skipNoise();
                yield new SessionCommand.Begin(modes());
            }
            case "start" -> {
                tokens.expect("transaction");
                yield new SessionCommand.Begin(modes());
            }
            case "commit", "end" -> {
                skipNoise();
                yield new SessionCommand.Commit(chain());
            }
            case "rollback", "abort" -> {
                skipNoise();
                yield tokens.accept("to")
                        ? new SessionCommand.RollbackTo(savepoint())
                        : new SessionCommand.Rollback(chain());
            }
            case "savepoint" -> new SessionCommand.Savepoint(tokens.name().text());
            case "release" -> new SessionCommand.Release(savepoint());
            case "set" -> set();
            case "reset" -> new SessionCommand.SetSetting(setting(), List.of(), false);
            case "show" -> new SessionCommand.Show(setting());
            case "lock" -> lock();
            case "discard" -> discard();
            case "checkpoint" -> new SessionCommand.Maintain(verb, List.of());
            case "reindex" -> reindex();
            case "vacuum" -> maintain(verb);
            case "analyze", "analyse" -> maintain("analyze");
            default -> throw tokens.syntaxError(token);
        };
    }

    private void skipNoise() {
        tokens.refuse("two-phase commit: ", "prepared");
        if (!tokens.accept("work")) {
            tokens.accept("transaction");
        }
    }

    private boolean chain() {
        return !tokens.accept("and", "no", "chain") && tokens.accept("and", "chain");
    }

    private String savepoint() {
        if (tokens.kind(1) != TokenKind.END) {
            tokens.accept("savepoint");
        }
        return tokens.name().text();
    }

    private SessionCommand.Modes modes() {
        SessionCommand.Isolation isolation = null;
        Boolean readOnly = null;
        while (tokens.kind() != TokenKind.END) {
            if (tokens.accept("isolation", "level")) {
                isolation = isolation();
            } else if (tokens.accept("read", "only")) {
                readOnly = true;
            } else if (tokens.accept("read", "write")) {
                readOnly = false;
            } else if (!tokens.accept("not", "deferrable")) {
                tokens.refuse("a transaction with ", "snapshot");
                tokens.expect("deferrable");
            }
            tokens.accept(",");
        }
        return new SessionCommand.Modes(isolation, readOnly);
    }

    private SessionCommand.Isolation isolation() {
        if (tokens.accept("read", "uncommitted")) {
            return SessionCommand.Isolation.READ_UNCOMMITTED;
        } else if (tokens.accept("read", "committed")) {
            return SessionCommand.Isolation.READ_COMMITTED;
        } else if (tokens.accept("repeatable", "read")) {
            return SessionCommand.Isolation.REPEATABLE_READ;
        }
        tokens.expect("serializable");
        return SessionCommand.Isolation.SERIALIZABLE;
    }

    private SessionCommand set() {
        if (tokens.accept("session", "characteristics", "as", "transaction")) {
            return new SessionCommand.SetTransaction(modes(), true);
        } else if (tokens.accept("constraints")) {
            List<QualifiedName> names = tokens.accept("all") ? List.of() : tokens.tableNames();
            boolean deferred = tokens.accept("deferred");
            if (!deferred) {
                tokens.expect("immediate");
            }
            return new SessionCommand.SetConstraints(names, deferred);
        }
        boolean local = tokens.accept("local");
        if (!local && !tokens.peek(1).equals("authorization")) {
            tokens.accept("session");
        }
        if (tokens.accept("transaction")) {
            return new SessionCommand.SetTransaction(modes(), false);
        }
        boolean zone = tokens.at("time", "zone");
        boolean phrase = zone || tokens.at("schema") || tokens.at("names") || tokens.at("role") || tokens.at("session");
        String name = setting();
        if (!tokens.accept("to") && !tokens.accept("=") && !phrase) {
            throw tokens.syntaxError();
        }
        List<String> values = new ArrayList<>();
        if (zone) {
            tokens.refuse("SET TIME ZONE ", "interval");
        }
        if (!tokens.accept("default") && !(zone && tokens.accept("local"))) {
            do {
                values.add(tokens.optionValue());
            } while (tokens.accept(","));
        }
        return new SessionCommand.SetSetting(name, values, local);
    }

    private String setting() {
        if (tokens.accept("time", "zone")) {
            return "timezone";
        } else if (tokens.accept("transaction", "isolation", "level")) {
            return "transaction_isolation";
        } else if (tokens.accept("session", "authorization")) {
            return "session_authorization";
        } else if (tokens.accept("schema")) {
            return "search_path";
        } else if (tokens.accept("names")) {
            return "client_encoding";
        }
        return tokens.accept("all")
                ? "all"
                : String.join(".", tokens.dottedName()).toLowerCase(Locale.ROOT);
    }

    private SessionCommand lock() {
        tokens.accept("table");
        List<QualifiedName> tables = tokens.tableNames();
        String mode = tokens.accept("in") ? lockMode() : "access exclusive";
        return new SessionCommand.LockTables(tables, mode, tokens.accept("nowait"));
    }

    private String lockMode() {
        for (String mode : LOCK_MODES) {
            if (tokens.accept((mode + " mode").split(" ", -1))) {
                return mode;
            }
        }
        throw tokens.syntaxError();
    }

    private SessionCommand discard() {
        String what = tokens.at("temporary") ? "temp" : tokens.peek();
        if (!Set.of("all", "plans", "sequences", "temp").contains(what)) {
            throw tokens.syntaxError();
        }
        tokens.advance();
        return new SessionCommand.Discard(what);
    }

    private SessionCommand reindex() {
        tokens.refuse("REINDEX ", "schema database system");
        if (!tokens.accept("index")) {
            tokens.expect("table");
        }
        tokens.accept("concurrently");
        return new SessionCommand.Maintain("reindex", List.of(tokens.qualifiedName()));
    }

    /** The options say how thoroughly PostgreSQL works; none changes what a query returns. */
    private SessionCommand maintain(String verb) {
        if (tokens.at("(")) {
            CommandReader.options(tokens);
        }
        for (String option : List.of("full", "freeze", "verbose", "analyze", "analyse")) {
            tokens.accept(option);
        }
        List<QualifiedName> tables = new ArrayList<>();
        if (tokens.kind() != TokenKind.END) {
            do {
                tables.add(tokens.qualifiedName());
                tokens.optionalColumnList();
            } while (tokens.accept(","));
        }
        return new SessionCommand.Maintain(verb, tables);
    }
}
