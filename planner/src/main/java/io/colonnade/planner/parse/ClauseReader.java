package io.colonnade.planner.parse;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.parse.lex.Tokens;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.FromItem;
import io.colonnade.planner.syntax.Locking;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.Ordering;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.syntax.SelectItem;
import io.colonnade.planner.syntax.TypeName;
import io.colonnade.planner.syntax.WindowSpec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the clauses of a query that JSqlParser lacks or misplaces, and hands their expressions back to it. */
final class ClauseReader {
    private ClauseReader() {}

    static Query.Values values(Tokens tokens) {
        int token = tokens.advance();
        List<List<Expression>> rows = new ArrayList<>();
        do {
            tokens.expect("(");
            rows.add(Fragments.expressions(tokens));
            tokens.expect(")");
        } while (tokens.accept(","));
        return new Query.Values(rows, token);
    }

    static Query.Select table(Tokens tokens) {
        int token = tokens.advance();
        List<SelectItem> all = List.of(new SelectItem(new Expression.Star(List.of(), token), null));
        List<FromItem> from = List.of(new FromItem.Table(tokens.tableName(), null));
        return new Query.Select(false, List.of(), all, from, null, List.of(), false, null, List.of(), token);
    }

    /** A table's alias, with the names of its columns and perhaps their types. */
    static FromItem.Alias alias(Tokens tokens) {
        Name name = tokens.at("(") ? new Name("record", tokens.position()) : tokens.name();
        if (!tokens.at("(") || tokens.peek(2).equals(",") || tokens.peek(2).equals(")")) {
            return new FromItem.Alias(name, tokens.optionalColumnList());
        }
        List<Name> columns = new ArrayList<>();
        List<TypeName> types = new ArrayList<>();
        do {
            tokens.advance();
            columns.add(tokens.name());
            types.add(TypeReader.read(tokens));
        } while (tokens.at(","));
        tokens.expect(")");
        return new FromItem.Alias(name, columns, types);
    }

    /** LIMIT, OFFSET, FETCH and locking clauses, in any order; null if there are none. */
    static Query.@Nullable Tail tail(Tokens tokens) {
        int first = tokens.position();
        Expression offset = null;
        Expression limit = null;
        boolean withTies = false;
        List<Locking> locks = new ArrayList<>();
        while (true) {
            int token = tokens.position();
            if (offset == null && tokens.accept("offset")) {
                offset = Fragments.expression(tokens);
                acceptRows(tokens);
            } else if (limit == null && tokens.accept("limit")) {
                limit = tokens.accept("all") ? new Expression.Null(token) : Fragments.expression(tokens);
                if (tokens.at(",")) {
                    throw new SqlError(SqlState.SYNTAX_ERROR, "LIMIT #,# syntax is not supported")
                            .withHint("Use separate LIMIT and OFFSET clauses.")
                            .at(token);
                }
            } else if (limit == null && (tokens.accept("fetch", "first") || tokens.accept("fetch", "next"))) {
                limit = fetchCount(tokens);
                withTies = tokens.accept("with", "ties");
                if (!withTies) {
                    tokens.expect("only");
                }
            } else if (tokens.accept("for")) {
                if (!tokens.accept("read", "only")) {
                    locks.add(locking(tokens, token));
                }
            } else {
                return token == first ? null : new Query.Tail(offset, limit, withTies, locks);
            }
        }
    }

    private static Expression fetchCount(Tokens tokens) {
        if (acceptRows(tokens)) {
            return JdbcFunctions.integer(1, tokens.position());
        }
        Expression count = Fragments.expression(tokens);
        if (!acceptRows(tokens)) {
            throw tokens.syntaxError();
        }
        return count;
    }

    private static boolean acceptRows(Tokens tokens) {
        return tokens.accept("rows") || tokens.accept("row");
    }

    private static Locking locking(Tokens tokens, int token) {
        Locking.Strength strength;
        if (tokens.accept("no", "key", "update")) {
            strength = Locking.Strength.NO_KEY_UPDATE;
        } else if (tokens.accept("key", "share")) {
            strength = Locking.Strength.KEY_SHARE;
        } else if (tokens.accept("share")) {
            strength = Locking.Strength.SHARE;
        } else {
            tokens.expect("update");
            strength = Locking.Strength.UPDATE;
        }
        List<Name> tables = tokens.accept("of") ? tokens.names() : List.of();
        Locking.Waiting waiting = tokens.accept("nowait")
                ? Locking.Waiting.NOWAIT
                : tokens.accept("skip", "locked") ? Locking.Waiting.SKIP_LOCKED : Locking.Waiting.WAIT;
        return new Locking(strength, tables, waiting, token);
    }

    static List<Query.NamedWindow> namedWindows(Tokens tokens) {
        tokens.advance();
        List<Query.NamedWindow> windows = new ArrayList<>();
        do {
            Name name = tokens.name();
            tokens.expect("as");
            if (!tokens.at("(")) {
                throw tokens.syntaxError();
            }
            windows.add(new Query.NamedWindow(name, window(tokens)));
        } while (tokens.accept(","));
        return windows;
    }

    static WindowSpec window(Tokens tokens) {
        int token = tokens.position();
        if (!tokens.accept("(")) {
            return new WindowSpec(tokens.name(), true, List.of(), List.of(), null, token);
        }
        Name base = tokens.atName() && !tokens.at("partition") && unit(tokens) == null ? tokens.name() : null;
        List<Expression> partition = tokens.accept("partition", "by") ? Fragments.expressions(tokens) : List.of();
        List<Ordering> order = tokens.at("order") ? Fragments.orderings(tokens) : List.of();
        WindowSpec.Unit unit = unit(tokens);
        WindowSpec.Frame frame = unit == null ? null : frame(tokens, unit);
        tokens.expect(")");
        return new WindowSpec(base, false, partition, order, frame, token);
    }

    private static WindowSpec.@Nullable Unit unit(Tokens tokens) {
        return switch (tokens.peek()) {
            case "rows" -> WindowSpec.Unit.ROWS;
            case "range" -> WindowSpec.Unit.RANGE;
            case "groups" -> WindowSpec.Unit.GROUPS;
            default -> null;
        };
    }

    private static WindowSpec.Frame frame(Tokens tokens, WindowSpec.Unit unit) {
        int token = tokens.advance();
        boolean between = tokens.accept("between");
        WindowSpec.Bound start = bound(tokens);
        WindowSpec.Bound end = new WindowSpec.Bound(WindowSpec.Edge.CURRENT_ROW, null);
        if (between) {
            tokens.expect("and");
            end = bound(tokens);
        }
        String problem = null;
        if (start.edge() == WindowSpec.Edge.UNBOUNDED_FOLLOWING) {
            problem = "frame start cannot be UNBOUNDED FOLLOWING";
        } else if (end.edge() == WindowSpec.Edge.UNBOUNDED_PRECEDING) {
            problem = "frame end cannot be UNBOUNDED PRECEDING";
        } else if (start.edge().compareTo(end.edge()) > 0) {
            String row = start.edge() == WindowSpec.Edge.CURRENT_ROW ? "current" : "following";
            problem = "frame starting from " + row + " row cannot have preceding rows";
        }
        if (problem != null) {
            throw new SqlError(SqlState.WINDOWING_ERROR, problem).at(token);
        }
        return new WindowSpec.Frame(unit, start, end, exclusion(tokens));
    }

    private static WindowSpec.Bound bound(Tokens tokens) {
        if (tokens.accept("unbounded", "preceding")) {
            return new WindowSpec.Bound(WindowSpec.Edge.UNBOUNDED_PRECEDING, null);
        } else if (tokens.accept("unbounded", "following")) {
            return new WindowSpec.Bound(WindowSpec.Edge.UNBOUNDED_FOLLOWING, null);
        } else if (tokens.accept("current", "row")) {
            return new WindowSpec.Bound(WindowSpec.Edge.CURRENT_ROW, null);
        }
        Expression offset = Fragments.expression(tokens);
        if (tokens.accept("preceding")) {
            return new WindowSpec.Bound(WindowSpec.Edge.PRECEDING, offset);
        }
        tokens.expect("following");
        return new WindowSpec.Bound(WindowSpec.Edge.FOLLOWING, offset);
    }

    private static WindowSpec.Exclusion exclusion(Tokens tokens) {
        if (tokens.accept("exclude", "current", "row")) {
            return WindowSpec.Exclusion.CURRENT_ROW;
        } else if (tokens.accept("exclude", "group")) {
            return WindowSpec.Exclusion.GROUP;
        } else if (tokens.accept("exclude", "ties")) {
            return WindowSpec.Exclusion.TIES;
        }
        tokens.accept("exclude", "no", "others");
        return WindowSpec.Exclusion.NO_OTHERS;
    }
}
