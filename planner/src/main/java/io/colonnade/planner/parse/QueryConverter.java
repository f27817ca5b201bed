package io.colonnade.planner.parse;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.parse.lex.Tokens;
import io.colonnade.planner.syntax.Change;
import io.colonnade.planner.syntax.Command;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.FromItem;
import io.colonnade.planner.syntax.Locking;
import io.colonnade.planner.syntax.Ordering;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.syntax.QueryBody;
import io.colonnade.planner.syntax.SelectItem;
import io.colonnade.planner.syntax.WithClause;
import java.util.ArrayList;
import java.util.List;
import net.sf.jsqlparser.statement.select.IntersectOp;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SetOperation;
import net.sf.jsqlparser.statement.select.SetOperationList;
import net.sf.jsqlparser.statement.select.UnionOp;
import net.sf.jsqlparser.statement.select.WithItem;
import org.jspecify.annotations.Nullable;

/** Converts JSqlParser's queries to ours, and puts each clause where PostgreSQL reads it. */
final class QueryConverter {
    private final Feed feed;
    private final ExpressionConverter expressions;

    private QueryConverter(Feed feed, Tokens tokens) {
        this.feed = feed;
        this.expressions = new ExpressionConverter(feed, tokens, this);
    }

    static Query convert(Feed feed, Tokens tokens) {
        Query query = new QueryConverter(feed, tokens).query(Library.parse(feed, tokens));
        feed.requireAllTaken();
        return query;
    }

    Query query(Select select) {
        Query inner;
        if (select instanceof ParenthesedSelect parenthesized) {
            inner = query(parenthesized.getSelect());
        } else if (select instanceof SetOperationList list) {
            inner = setOperations(list);
        } else {
            QueryBody body = body(select);
            inner = body instanceof Query nested ? nested : Query.of(body);
        }
        return withClausesOf(select, inner);
    }

    /** As in PostgreSQL, clauses outside parentheses join those inside. */
    private Query withClausesOf(Select select, Query inner) {
        WithClause with = either(inner.with(), withClause(select.getWithItemsList()), "WITH");
        List<Ordering> order = expressions.orderings(select.getOrderByElements());
        if (!order.isEmpty() && !inner.order().isEmpty()) {
            throw repeated("ORDER BY").at(order.get(0).key().token());
        }
        Query.Tail tail = inner.tail();
        if (select.getLimit() != null
                && expressions.standIn(select.getLimit().getRowCount()) instanceof StandIn.Tail outer) {
            List<Locking> locks = new ArrayList<>(tail.locks());
            locks.addAll(outer.tail().locks());
            tail = new Query.Tail(
                    either(tail.offset(), outer.tail().offset(), "OFFSET"),
                    either(tail.limit(), outer.tail().limit(), "LIMIT"),
                    tail.withTies() || outer.tail().withTies(),
                    locks);
        }
        return new Query(with, inner.body(), order.isEmpty() ? inner.order() : order, tail);
    }

    private static <T> @Nullable T either(@Nullable T inner, @Nullable T outer, String clause) {
        if (inner != null && outer != null) {
            throw repeated(clause);
        }
        return inner == null ? outer : inner;
    }

    private static SqlError repeated(String clause) {
        return new SqlError(SqlState.SYNTAX_ERROR, "multiple " + clause + " clauses not allowed");
    }

    private @Nullable WithClause withClause(@Nullable List<WithItem<?>> items) {
        if (items == null || items.isEmpty()) {
            return null;
        }
        boolean recursive = false;
        List<WithClause.Member> members = new ArrayList<>();
        for (WithItem<?> item : items) {
            StandIn.Member member = (StandIn.Member) feed.take(item.getAliasName());
            Change change = item.getSelect().getSelect() instanceof PlainSelect plain ? head(plain).change : null;
            Command body = change == null ? query(item.getSelect()) : change;
            members.add(new WithClause.Member(member.name(), member.columns(), member.materialized(), body));
            recursive = member.recursive();
        }
        return new WithClause(recursive, members);
    }

    /** The library gives a flat list, in which the first or last branch may hold clauses that belong to the whole. */
    private Query setOperations(SetOperationList list) {
        List<Select> selects = list.getSelects();
        List<QueryBody> terms = new ArrayList<>();
        List<SetOperation> between = new ArrayList<>();
        terms.add(branch(selects.get(0)));
        for (int i = 1; i < selects.size(); i++) {
            SetOperation operation = list.getOperation(i - 1);
            QueryBody right = branch(selects.get(i));
            if (operation instanceof IntersectOp) {
                QueryBody left = terms.remove(terms.size() - 1);
                terms.add(new Query.SetOperation(Query.SetOperator.INTERSECT, operation.isAll(), left, right));
            } else {
                terms.add(right);
                between.add(operation);
            }
        }
        QueryBody body = terms.get(0);
        for (int i = 0; i < between.size(); i++) {
            Query.SetOperator operator =
                    between.get(i) instanceof UnionOp ? Query.SetOperator.UNION : Query.SetOperator.EXCEPT;
            body = new Query.SetOperation(operator, between.get(i).isAll(), body, terms.get(i + 1));
        }
        Query whole = Query.of(body);
        for (Select end : List.of(selects.get(0), selects.get(selects.size() - 1))) {
            whole = withClausesOf(end, whole);
        }
        return whole;
    }

    private QueryBody branch(Select select) {
        if (!(select instanceof ParenthesedSelect parenthesized)) {
            return body(select);
        }
        Query query = query(parenthesized.getSelect());
        return query.isBare() ? query.body() : query;
    }

    private StandIn.Head head(PlainSelect select) {
        if (expressions.standIn(select.getSelectItem(0).getExpression()) instanceof StandIn.Head head) {
            return head;
        }
        throw feed.unread();
    }

    private QueryBody body(Select node) {
        if (!(node instanceof PlainSelect select)) {
            throw feed.unread();
        }
        StandIn.Head head = head(select);
        if (head.body != null) {
            return head.body;
        }
        FromConverter from = new FromConverter(feed, expressions, this);
        List<SelectItem> items = new ArrayList<>();
        for (int i = 1; i < select.getSelectItems().size(); i++) {
            FromItem.Alias alias = from.alias(select.getSelectItem(i).getAlias());
            Expression value = expressions.convert(select.getSelectItem(i).getExpression());
            items.add(new SelectItem(value, alias == null ? null : alias.name().text()));
        }
        return new Query.Select(
                head.distinct,
                head.distinctOn,
                items,
                select.getFromItem() == null ? List.of() : from.items(select.getFromItem(), select.getJoins()),
                expressions.optional(select.getWhere()),
                select.getGroupBy() == null
                        ? List.of()
                        : groupings(expressions.list(select.getGroupBy().getGroupByExpressionList())),
                head.distinctGroupingSets,
                expressions.optional(select.getHaving()),
                head.windows,
                head.token);
    }

    /** ROLLUP and CUBE look like calls. */
    private static List<Expression> groupings(List<Expression> keys) {
        List<Expression> result = new ArrayList<>();
        for (Expression key : keys) {
            String name = key instanceof Expression.Call call ? call.name().toString() : "";
            if (name.equals("rollup") || name.equals("cube")) {
                Expression.GroupingKind kind =
                        name.equals("cube") ? Expression.GroupingKind.CUBE : Expression.GroupingKind.ROLLUP;
                result.add(new Expression.Grouping(kind, ((Expression.Call) key).arguments(), key.token()));
            } else if (key instanceof Expression.Grouping sets) {
                result.add(new Expression.Grouping(sets.kind(), groupings(sets.members()), sets.token()));
            } else {
                result.add(key);
            }
        }
        return result;
    }
}
