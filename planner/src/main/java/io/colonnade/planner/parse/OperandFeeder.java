package io.colonnade.planner.parse;

import io.colonnade.planner.parse.lex.Keywords;
import io.colonnade.planner.parse.lex.TokenKind;
import io.colonnade.planner.parse.lex.Tokens;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.resource.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Sends JSqlParser what stands between operators: names, literals, calls, CASE and whatever is in brackets. */
final class OperandFeeder {
    private static final int LONG_BRACKET_RUN = 16;
    private static final int LONGEST_BRACKET_RUN = 10_000;

    private final Tokens tokens;
    private final Feed feed;
    private final QueryFeeder queries;
    private final ExpressionFeeder expressions;

    OperandFeeder(Tokens tokens, Feed feed, QueryFeeder queries, ExpressionFeeder expressions) {
        this.tokens = tokens;
        this.feed = feed;
        this.queries = queries;
        this.expressions = expressions;
    }

    void operand() {
        int token = tokens.position();
        int start = feed.size();
        if (tokens.kind().isLiteral()) {
            send(tokens.literal(false));
        } else if (tokens.kind() == TokenKind.NUMBERED_PARAMETER || tokens.at("?")) {
            send(tokens.parameter());
        } else if (tokens.accept("*")) {
            send(new Expression.Star(List.of(), token));
        } else if (tokens.accept("(", ")")) {
            send(new Expression.Grouping(
                    Expression.GroupingKind.SETS, List.of(new Expression.Row(List.of(), token)), token));
        } else if (tokens.at("(")) {
            bracketRun();
        } else if (tokens.isEscapedFunction()) {
            open(Callee.Form.JDBC_FUNCTION, tokens.label().text(), token);
            tokens.expect("(");
            listUntil(")");
        } else if (!keywordOperand(token) && !(tokens.peek(1).equals("(") && specialCall(token))) {
            named(token);
        }
        feed.collapseIfFlatList(start);
    }

    /** Generators write {@code ((a OR b) OR c) OR d} to any length, so a long run is read in a loop from the inside. */
    private void bracketRun() {
        int run = 1;
        for (; tokens.peek(run).equals("("); run++) {
            if (run == LONGEST_BRACKET_RUN) {
                throw tokens.tooDeep(run);
            }
        }
        while (run >= LONG_BRACKET_RUN && QueryFeeder.startsSubquery(tokens, run - 1)) {
            Cancellation.poll();
            run--;
        }
        if (run < LONG_BRACKET_RUN) {
            parenthesized(Callee.Form.PARENTHESES);
            return;
        }
        int first = tokens.position();
        tokens.moveTo(first + run);
        Expression inner = Fragments.expression(tokens);
        for (int level = run - 1; level >= 0; level--) {
            if (tokens.accept(",")) {
                List<Expression> fields = Fragments.expressions(tokens);
                fields.add(0, inner);
                inner = new Expression.Row(fields, first + level);
            }
            tokens.expect(")");
            inner = level == 0 ? inner : Fragments.expressionFrom(inner, tokens);
        }
        send(inner);
    }

    /** A subquery, or a list that is not empty. */
    void parenthesized(Callee.Form form) {
        if (QueryFeeder.startsSubquery(tokens, 0)) {
            subquery("", tokens.position());
        } else {
            int start = feed.size();
            open(form, "", tokens.position());
            tokens.expect("(");
            expressions.list();
            feed.pass(")");
            feed.collapseIfFlatList(start);
        }
    }

    private boolean keywordOperand(int token) {
        String word = tokens.peek();
        switch (word) {
            case "null" -> send(new Expression.Null(tokens.advance()));
            case "true", "false" -> send(new Expression.Bool(word.equals("true"), tokens.advance()));
            case "default" -> send(new Expression.Default(tokens.advance()));
            case "case" -> caseExpression();
            case "array" -> {
                tokens.advance();
                if (tokens.at("[")) {
                    array(token);
                } else {
                    subquery(word, token);
                }
            }
            case "current_date", "current_user", "current_role", "session_user", "user", "current_catalog" ->
                send(Expression.Call.of(word, List.of(), tokens.advance()));
            case "current_time", "current_timestamp", "localtime", "localtimestamp", "current_schema" -> {
                open(Callee.Form.FUNCTION, word, tokens.advance());
                if (tokens.accept("(")) {
                    listUntil(")");
                } else {
                    feed.send(")");
                }
            }
            default -> {
                if (!tokens.accept("grouping", "sets", "(")) {
                    return false;
                }
                open(Callee.Form.GROUPING_SETS, word, token);
                expressions.list();
                feed.pass(")");
            }
        }
        return true;
    }

    private void caseExpression() {
        feed.pass();
        if (!tokens.at("when")) {
            expressions.expression();
        }
        while (tokens.at("when") || tokens.at("then") || tokens.at("else")) {
            feed.pass();
            expressions.expression();
        }
        feed.pass("end");
    }

    private void array(int token) {
        open(Callee.Form.ARRAY, "array", token);
        tokens.expect("[");
        if (tokens.at("[")) {
            throw tokens.unsupported("a multidimensional array");
        }
        listUntil("]");
    }

    private void subquery(String word, int token) {
        feed.send(new StandIn.SubqueryMark(word, token));
        feed.send("+");
        queries.parenthesizedQuery();
    }

    /** The calls that have keywords among their arguments. */
    private boolean specialCall(int token) {
        String word = tokens.peek();
        switch (word) {
            case "exists" -> subquery(word, tokens.advance());
            case "row" -> {
                enter(Callee.Form.ROW);
                listUntil(")");
            }
            case "cast" -> {
                Callee cast = enter(Callee.Form.CAST);
                expressions.expression();
                tokens.expect("as");
                cast.type = TypeReader.read(tokens);
                feed.pass(")");
            }
            case "extract" -> {
                enter(Callee.Form.FUNCTION);
                boolean quoted = tokens.kind() == TokenKind.STRING;
                send(
                        quoted
                                ? tokens.literal(false)
                                : new Expression.Text(tokens.name().text(), token));
                tokens.expect("from");
                feed.send(",");
                expressions.expression();
                feed.pass(")");
            }
            case "trim" -> {
                Callee trim = enter(Callee.Form.FUNCTION);
                String name = tokens.accept("leading") ? "ltrim" : tokens.accept("trailing") ? "rtrim" : "btrim";
                if (name.equals("btrim")) {
                    tokens.accept("both");
                }
                trim.name = new QualifiedName(null, name, token);
                tokens.accept("from");
                separatedArguments(trim, "");
            }
            case "position" -> separatedArguments(enter(Callee.Form.FUNCTION), "in");
            case "substring", "overlay" -> separatedArguments(enter(Callee.Form.FUNCTION), "similar");
            default -> {
                return false;
            }
        }
        return true;
    }

    private void separatedArguments(Callee callee, String firstSeparator) {
        expressions.expressionBefore(firstSeparator);
        while (!tokens.at(")")) {
            if (!tokens.accept(",")) {
                if (tokens.kind() != TokenKind.WORD) {
                    throw tokens.syntaxError();
                }
                callee.separators += " " + tokens.label().text();
            }
            feed.send(",");
            expressions.expressionBefore("escape");
        }
        feed.pass();
    }

    private void named(int token) {
        Expression typed = TypeReader.typedLiteral(tokens);
        if (typed != null) {
            send(typed);
            return;
        }
        List<String> parts = new ArrayList<>(2);
        boolean function = tokens.peek(1).equals("(") && Keywords.canNameFunction(tokens.peek());
        parts.add((function ? tokens.label() : tokens.name()).text());
        while (tokens.accept(".")) {
            if (tokens.accept("*")) {
                send(new Expression.Star(parts, token));
                return;
            }
            parts.add(tokens.label().text());
        }
        if (tokens.at("(")) {
            call(new Callee(Callee.Form.FUNCTION, tokens.qualified(parts, token)));
        } else {
            send(new Expression.Reference(parts, token));
        }
    }

    private void call(Callee callee) {
        boolean decorated = Set.of("within", "filter", "over").contains(tokens.peek(2));
        if (!decorated && tokens.accept("(", ")")) {
            // Like the literals beside it, now() in a long VALUES list then needs no parse of its own.
            send(callee.apply(List.of(), false, List.of()));
            return;
        }
        feed.send(callee);
        feed.pass();
        if (!tokens.at(")")) {
            if (!tokens.accept("all") && tokens.at("distinct")) {
                feed.pass();
            }
            tokens.refuse("", "variadic");
            expressions.list();
            if (tokens.at("order")) {
                expressions.orderBy();
            }
        }
        feed.pass(")");
        if (tokens.accept("within", "group", "(")) {
            callee.withinGroup = Fragments.orderings(tokens);
            tokens.expect(")");
        }
        if (tokens.accept("filter", "(", "where")) {
            callee.filter = Fragments.expression(tokens);
            tokens.expect(")");
        }
        if (tokens.accept("over")) {
            callee.over = ClauseReader.window(tokens);
        }
    }

    /** Steps over a word and its opening parenthesis. */
    private Callee enter(Callee.Form form) {
        Callee callee = open(form, tokens.peek(), tokens.advance());
        tokens.advance();
        return callee;
    }

    private Callee open(Callee.Form form, String name, int token) {
        Callee callee = new Callee(form, new QualifiedName(null, name, token));
        feed.send(callee);
        feed.send("(");
        return callee;
    }

    private void listUntil(String close) {
        if (!tokens.at(close)) {
            expressions.list();
        }
        tokens.expect(close);
        feed.send(")");
    }

    private void send(Expression operand) {
        feed.send(new StandIn.Operand(operand));
    }
}
