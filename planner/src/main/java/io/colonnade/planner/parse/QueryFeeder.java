package io.colonnade.planner.parse;

import io.colonnade.planner.parse.lex.Keywords;
import io.colonnade.planner.parse.lex.TokenKind;
import io.colonnade.planner.parse.lex.Tokens;
import io.colonnade.planner.syntax.FromItem;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.syntax.SchemaCommand;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sends a query to JSqlParser. It passes the keywords on and follows them only far enough to know whether an expression,
 * a table or an alias comes next; the order and nesting of clauses and joins are the library's to find.
 */
final class QueryFeeder {
    private static final Set<String> AFTER_QUERY =
            Keywords.words(") union intersect except order limit offset fetch for");
    private static final Set<String> CLAUSES = Keywords.words(", from where group having window into returning");

    /** The table that a SELECT INTO makes. */
    record Into(QualifiedName table, SchemaCommand.Lifetime lifetime) {}

    final ExpressionFeeder expressions;
    private final Tokens tokens;
    private final Feed feed;

    QueryFeeder(Tokens tokens, Feed feed) {
        this.tokens = tokens;
        this.feed = feed;
        this.expressions = new ExpressionFeeder(tokens, feed, this);
    }

    /** Whether a parenthesis ahead holds a query, and not an expression or join that begins with one. */
    static boolean startsSubquery(Tokens tokens, int ahead) {
        if (!tokens.peek(ahead).equals("(")) {
            return false;
        }
        int inner = ahead + 1;
        for (; tokens.peek(inner).equals("("); inner++) {
            if (!AFTER_QUERY.contains(tokens.peek(tokens.closing(inner) + 1))) {
                return false;
            }
        }
        return switch (tokens.peek(inner)) {
            case "select", "with", "table" -> true;
            case "values" -> tokens.peek(inner + 1).equals("(");
            default -> false;
        };
    }

    /** Whether a select list's item must end before the token ahead. */
    static boolean endsItem(Tokens tokens, int ahead) {
        String word = tokens.peek(ahead);
        return tokens.kind(ahead) == TokenKind.END || CLAUSES.contains(word) || AFTER_QUERY.contains(word);
    }

    void parenthesizedQuery() {
        tokens.descend();
        feed.pass("(");
        if (tokens.at("(")) {
            // The library takes a second parenthesis for the start of an expression or a join.
            head().body = Fragments.query(tokens);
        } else {
            query(false);
        }
        feed.pass(")");
        tokens.ascend();
    }

    @Nullable
    Into query(boolean allowsInto) {
        if (tokens.at("with")) {
            withClause();
        }
        Into into = branch(allowsInto);
        while (tokens.at("union") || tokens.at("intersect") || tokens.at("except")) {
            feed.pass();
            if (!tokens.accept("distinct") && tokens.at("all")) {
                feed.pass();
            }
            branch(false);
        }
        if (tokens.at("order")) {
            expressions.orderBy();
        }
        Query.Tail tail = ClauseReader.tail(tokens);
        if (tail != null) {
            feed.send("limit");
            feed.send(new StandIn.Tail(tail));
        }
        return into;
    }

    void withClause() {
        feed.pass();
        boolean recursive = !tokens.peek(1).equals("as") && tokens.accept("recursive");
        while (true) {
            Name name = tokens.name();
            List<Name> columns = tokens.optionalColumnList();
            tokens.expect("as");
            Boolean materialized = null;
            if (tokens.accept("materialized")) {
                materialized = true;
            } else if (tokens.accept("not", "materialized")) {
                materialized = false;
            }
            feed.send(new StandIn.Member(name, columns, materialized, recursive));
            feed.send("as");
            if (ChangeReader.startsChange(tokens, 1)) {
                feed.pass("(");
                tokens.descend();
                head().change = new ChangeReader(tokens).change();
                tokens.ascend();
                feed.pass(")");
            } else {
                parenthesizedQuery();
            }
            tokens.refuse("WITH ... ", "search cycle");
            if (!tokens.at(",")) {
                return;
            }
            feed.pass();
        }
    }

    private StandIn.Head head() {
        StandIn.Head head = new StandIn.Head(tokens.position());
        feed.send("select");
        feed.send(head);
        return head;
    }

    private @Nullable Into branch(boolean allowsInto) {
        Into into = null;
        if (tokens.at("(")) {
            parenthesizedQuery();
        } else if (tokens.at("values")) {
            head().body = ClauseReader.values(tokens);
        } else if (tokens.at("table")) {
            head().body = ClauseReader.table(tokens);
        } else {
            StandIn.Head head = head();
            tokens.expect("select");
            head.distinct = !tokens.accept("all") && tokens.accept("distinct");
            if (head.distinct && tokens.accept("on", "(")) {
                head.distinctOn = Fragments.expressions(tokens);
                tokens.expect(")");
            }
            if (head.distinct || tokens.at(",") || !endsItem(tokens, 0)) {
                selectItems();
            }
            into = allowsInto && tokens.accept("into") ? into() : null;
            clauses(head);
        }
        return into;
    }

    private Into into() {
        boolean temporary = !endsItem(tokens, 1) && (tokens.accept("temp") || tokens.accept("temporary"));
        if (!temporary && !endsItem(tokens, 1)) {
            tokens.accept("unlogged");
        }
        tokens.accept("table");
        return new Into(
                tokens.qualifiedName(),
                temporary ? SchemaCommand.Lifetime.TEMPORARY : SchemaCommand.Lifetime.PERMANENT);
    }

    void selectItems() {
        do {
            feed.send(",");
            expressions.expression();
            if (tokens.accept("as")
                    || tokens.kind() == TokenKind.QUOTED_NAME
                    || (tokens.kind() == TokenKind.WORD && Keywords.canBeBareLabel(tokens.peek()))) {
                alias(new FromItem.Alias(tokens.label(), List.of()), false);
            }
        } while (tokens.accept(","));
    }

    private void clauses(StandIn.Head head) {
        boolean having = false;
        while (true) {
            switch (tokens.peek()) {
                case "from" -> {
                    feed.pass();
                    fromItems();
                }
                case "where", "having" -> {
                    having = tokens.at("having");
                    feed.pass();
                    expressions.expression();
                }
                case "group" -> {
                    if (having) {
                        throw tokens.syntaxError();
                    }
                    feed.pass();
                    feed.pass("by");
                    head.distinctGroupingSets = !tokens.accept("all") && tokens.accept("distinct");
                    expressions.list();
                }
                case "window" -> {
                    head.windows = ClauseReader.namedWindows(tokens);
                    return;
                }

                default -> {
                    return;
                }
            }
        }
    }

    void fromItems() {
        table();
        // An ON that no join is waiting for belongs to MERGE or to INSERT's ON CONFLICT.
        int waiting = 0;
        while (true) {
            if (tokens.at(",")) {
                feed.pass();
                table();
            } else if (waiting > 0 && (tokens.at("on") || tokens.at("using"))) {
                joinCondition();
                waiting--;
            } else if (startsJoin()) {
                waiting += join() ? 0 : 1;
            } else if (waiting > 0) {
                throw tokens.syntaxError();
            } else {
                return;
            }
        }
    }

    private boolean startsJoin() {
        return switch (tokens.peek()) {
            case "join", "inner", "cross", "natural", "left", "right", "full" -> true;
            default -> false;
        };
    }

    /** Returns whether the join is complete without a condition. The library forgets the NATURAL of an outer join. */
    private boolean join() {
        boolean cross = tokens.accept("cross");
        boolean natural = !cross && tokens.accept("natural");
        if (!cross && !tokens.accept("inner") && (tokens.at("left") || tokens.at("right") || tokens.at("full"))) {
            feed.pass();
            tokens.accept("outer");
        }
        feed.pass("join");
        table();
        if (cross || natural) {
            feed.send("on");
            feed.send(new StandIn.Using(natural, List.of(), null));
        }
        return cross || natural;
    }

    private void joinCondition() {
        feed.send("on");
        if (tokens.accept("using")) {
            feed.send(new StandIn.Using(false, tokens.columnList(), tokens.accept("as") ? tokens.name() : null));
        } else {
            tokens.advance();
            expressions.expression();
        }
    }

    private void table() {
        if (tokens.accept("lateral") && startsSubquery(tokens, 0)) {
            feed.send("lateral");
        }
        if (startsSubquery(tokens, 0)) {
            parenthesizedQuery();
        } else if (tokens.at("(")) {
            tokens.descend();
            feed.pass();
            fromItems();
            feed.pass(")");
            tokens.ascend();
        } else if (tokens.at("rows", "from")) {
            throw tokens.unsupported("ROWS FROM");
        } else {
            boolean bracketed = tokens.accept("only") && tokens.accept("(");
            expressions.operand();
            if (bracketed) {
                tokens.expect(")");
            }
            tokens.accept("*");
        }
        boolean ordinality = tokens.accept("with", "ordinality");
        if (tokens.accept("as") || tokens.atName()) {
            alias(ClauseReader.alias(tokens), ordinality);
        } else if (ordinality) {
            alias(null, true);
        }
        tokens.refuse("", "tablesample");
    }

    private void alias(FromItem.@Nullable Alias alias, boolean ordinality) {
        feed.send("as");
        feed.send(new StandIn.AliasName(alias, ordinality));
    }
}
