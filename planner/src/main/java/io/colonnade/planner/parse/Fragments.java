package io.colonnade.planner.parse;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.parse.lex.Tokens;
import io.colonnade.planner.syntax.Command;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Fragment;
import io.colonnade.planner.syntax.FromItem;
import io.colonnade.planner.syntax.Ordering;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.syntax.QueryBody;
import io.colonnade.planner.syntax.SchemaCommand;
import io.colonnade.planner.syntax.SelectItem;
import io.colonnade.planner.syntax.WithClause;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Has JSqlParser parse the query, expression or list that starts at the cursor, and moves the cursor past it. */
final class Fragments {
    private Fragments() {}

    static Query query(Tokens tokens) {
        Feed feed = new Feed(tokens);
        new QueryFeeder(tokens, feed).query(false);
        return converted(feed, tokens);
    }

    /** A query that is a whole statement, and so may say INTO. */
    static Command queryStatement(Tokens tokens) {
        Feed feed = new Feed(tokens);
        QueryFeeder.Into into = new QueryFeeder(tokens, feed).query(true);
        Query query = converted(feed, tokens);
        return into == null
                ? query
                : new SchemaCommand.CreateTableAs(into.table(), into.lifetime(), false, List.of(), query, true);
    }

    private static Query converted(Feed feed, Tokens tokens) {
        QueryBody body = feed.soleBody();
        return body == null ? QueryConverter.convert(feed, tokens) : Query.of(body);
    }

    static Expression expression(Tokens tokens) {
        String after = tokens.peek(1);
        if (tokens.kind().isLiteral() && (after.equals(",") || after.equals(")"))) {
            return tokens.literal(false);
        }
        return expressionFrom(null, tokens);
    }

    /** An expression whose first operand, if that is given, has been read already. */
    static Expression expressionFrom(@Nullable Expression first, Tokens tokens) {
        Feed feed = selectList(tokens);
        feed.send(",");
        int start = feed.size();
        ExpressionFeeder feeder = new QueryFeeder(tokens, feed).expressions;
        if (first == null) {
            feeder.expression();
        } else {
            feeder.expressionFrom(first);
        }
        Expression flat = feed.soleOperand(start);
        return flat != null ? flat : select(feed, tokens).items().get(0).expression();
    }

    static List<Expression> expressions(Tokens tokens) {
        List<Expression> expressions = new ArrayList<>();
        do {
            expressions.add(expression(tokens));
        } while (tokens.accept(","));
        return expressions;
    }

    static Fragment<Expression> keptExpression(Tokens tokens) {
        int first = tokens.position();
        return new Fragment<>(expression(tokens), first, tokens.position() - 1);
    }

    static @Nullable Expression optionalWhere(Tokens tokens) {
        if (tokens.accept("where", "current", "of")) {
            throw tokens.unsupported("WHERE CURRENT OF");
        }
        return tokens.accept("where") ? expression(tokens) : null;
    }

    static List<SelectItem> selectItems(Tokens tokens) {
        Feed feed = selectList(tokens);
        new QueryFeeder(tokens, feed).selectItems();
        return select(feed, tokens).items();
    }

    static List<FromItem> fromItems(Tokens tokens) {
        Feed feed = selectList(tokens);
        feed.send("from");
        new QueryFeeder(tokens, feed).fromItems();
        return select(feed, tokens).from();
    }

    /** At ORDER BY. */
    static List<Ordering> orderings(Tokens tokens) {
        Feed feed = selectList(tokens);
        new QueryFeeder(tokens, feed).expressions.orderBy();
        return QueryConverter.convert(feed, tokens).order();
    }

    static WithClause withClause(Tokens tokens) {
        Feed feed = new Feed(tokens);
        new QueryFeeder(tokens, feed).withClause();
        feed.send("select");
        feed.send(new StandIn.Head(tokens.position()));
        return requireNonNull(QueryConverter.convert(feed, tokens).with());
    }

    private static Feed selectList(Tokens tokens) {
        Feed feed = new Feed(tokens);
        feed.send("select");
        feed.send(new StandIn.Head(tokens.position()));
        return feed;
    }

    private static Query.Select select(Feed feed, Tokens tokens) {
        return (Query.Select) QueryConverter.convert(feed, tokens).body();
    }
}
