package io.colonnade.planner.parse;

import io.colonnade.planner.parse.lex.Tokens;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Ordering;
import io.colonnade.planner.syntax.Query;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.arithmetic.Addition;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;

/** Converts JSqlParser's expressions to ours. Any node that is not named here is a syntax error. */
final class ExpressionConverter {
    private final Feed feed;
    private final Tokens tokens;
    private final QueryConverter queries;

    ExpressionConverter(Feed feed, Tokens tokens, QueryConverter queries) {
        this.feed = feed;
        this.tokens = tokens;
        this.queries = queries;
    }

    Expression convert(Object node) {
        Deque<Object> terms = new ArrayDeque<>();
        Object rest = node;
        for (; rest instanceof Addition sum; rest = sum.getLeftExpression()) {
            terms.push(sum.getRightExpression());
        }
        terms.push(rest);
        List<StandIn> run = new ArrayList<>(terms.size());
        while (!terms.isEmpty()) {
            StandIn item = term(terms.pop());
            if (item instanceof StandIn.SubqueryMark mark && terms.pop() instanceof Select select) {
                item = new StandIn.Operand(subquery(mark, queries.query(select)));
            }
            if (!(item instanceof StandIn.Operand || item instanceof OperatorSign)) {
                throw feed.unread();
            }
            run.add(item);
        }
        return OperatorRun.tree(run, tokens);
    }

    @Nullable
    Expression optional(@Nullable Object node) {
        return node == null ? null : convert(node);
    }

    List<Expression> list(@Nullable List<?> nodes) {
        List<Expression> expressions = new ArrayList<>();
        if (nodes != null) {
            for (Object node : nodes) {
                expressions.add(convert(node));
            }
        }
        return expressions;
    }

    List<Ordering> orderings(@Nullable List<OrderByElement> elements) {
        List<Ordering> order = new ArrayList<>();
        if (elements != null) {
            for (OrderByElement element : elements) {
                boolean nullsFirst = element.getNullOrdering() == null
                        ? !element.isAsc()
                        : element.getNullOrdering() == OrderByElement.NullOrdering.NULLS_FIRST;
                order.add(new Ordering(convert(element.getExpression()), !element.isAsc(), nullsFirst));
            }
        }
        return order;
    }

    /** What a bare name stands for; null for any other node. */
    @Nullable
    StandIn standIn(@Nullable Object node) {
        return node instanceof Column column ? feed.take(column.getColumnName()) : null;
    }

    private StandIn term(Object node) {
        if (node instanceof Column column) {
            return feed.take(column.getColumnName());
        } else if (node instanceof Function function && feed.take(function.getName()) instanceof Callee callee) {
            List<Expression> arguments = list(function.getParameters());
            return new StandIn.Operand(
                    callee.apply(arguments, function.isDistinct(), orderings(function.getOrderByElements())));
        } else if (node instanceof CaseExpression choice) {
            return new StandIn.Operand(choice(choice));
        }
        throw feed.unread();
    }

    private Expression choice(CaseExpression choice) {
        Expression subject = optional(choice.getSwitchExpression());
        List<Expression.When> arms = new ArrayList<>();
        for (WhenClause arm : choice.getWhenClauses()) {
            arms.add(new Expression.When(convert(arm.getWhenExpression()), convert(arm.getThenExpression())));
        }
        return new Expression.Case(
                subject,
                arms,
                optional(choice.getElseExpression()),
                arms.get(0).condition().token());
    }

    private static Expression subquery(StandIn.SubqueryMark mark, Query query) {
        return switch (mark.word()) {
            case "exists" -> new Expression.Exists(query, mark.token());
            case "array" -> new Expression.ArrayQuery(query, mark.token());
            default -> new Expression.Subquery(query, mark.token());
        };
    }
}
