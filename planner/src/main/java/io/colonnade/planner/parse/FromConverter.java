package io.colonnade.planner.parse;

import io.colonnade.error.SqlError;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.FromItem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.LateralSubSelect;
import net.sf.jsqlparser.statement.select.ParenthesedFromItem;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.TableFunction;
import org.jspecify.annotations.Nullable;

/** Converts JSqlParser's flat list of tables and joins to trees. */
final class FromConverter {
    private final Feed feed;
    private final ExpressionConverter expressions;
    private final QueryConverter queries;

    /** A join that has its left side and waits for its condition. */
    private record Waiting(FromItem left, Join join) {}

    FromConverter(Feed feed, ExpressionConverter expressions, QueryConverter queries) {
        this.feed = feed;
        this.expressions = expressions;
        this.queries = queries;
    }

    List<FromItem> items(Object first, @Nullable List<Join> joins) {
        List<FromItem> items = new ArrayList<>();
        Deque<Waiting> waiting = new ArrayDeque<>();
        FromItem current = item(first);
        for (Join join : joins == null ? List.<Join>of() : joins) {
            FromItem right = item(join.getFromItem());
            if (join.isSimple()) {
                if (!waiting.isEmpty()) {
                    throw feed.unread();
                }
                items.add(current);
                current = right;
            } else {
                waiting.push(new Waiting(current, join));
                current = right;
            }
            for (Object condition : join.getOnExpressions()) {
                current = complete(waiting.pop(), current, condition);
            }
        }
        items.add(current);
        return items;
    }

    private FromItem complete(Waiting waiting, FromItem right, Object condition) {
        FromItem.JoinType type = type(waiting.join());
        return expressions.standIn(condition) instanceof StandIn.Using using
                ? new FromItem.Join(type, waiting.left(), right, using.natural(), using.columns(), using.alias(), null)
                : new FromItem.Join(
                        type, waiting.left(), right, false, List.of(), null, expressions.convert(condition));
    }

    private static FromItem.JoinType type(Join join) {
        if (join.isFull()) {
            return FromItem.JoinType.FULL;
        }
        return join.isLeft()
                ? FromItem.JoinType.LEFT
                : join.isRight() ? FromItem.JoinType.RIGHT : FromItem.JoinType.INNER;
    }

    private FromItem item(Object node) {
        if (node instanceof Table table && feed.take(table.getName()) instanceof StandIn.Operand operand) {
            return named(operand.expression(), table.getAlias());
        } else if (node instanceof TableFunction function) {
            return named(expressions.convert(function.getFunction()), function.getAlias());
        } else if (node instanceof ParenthesedSelect select) {
            FromItem.Alias alias = alias(select.getAlias());
            int token = alias == null ? SqlError.NO_POSITION : alias.name().token();
            return new FromItem.Derived(queries.query(select), select instanceof LateralSubSelect, alias, token);
        } else if (node instanceof ParenthesedFromItem group) {
            List<FromItem> inside = items(group.getFromItem(), group.getJoins());
            if (inside.size() == 1 && inside.get(0) instanceof FromItem.Join join) {
                FromItem.Alias alias = alias(group.getAlias());
                return alias == null ? join : new FromItem.Aliased(join, alias);
            }
        }
        throw feed.unread();
    }

    private FromItem named(Expression source, @Nullable Alias written) {
        int token = source.token();
        if (source instanceof Expression.Reference name) {
            return new FromItem.Table(feed.qualified(name), alias(written));
        }
        Expression.Call call;
        if (source instanceof Expression.Literal file && !file.number()) {
            call = Expression.Call.of("read_file", List.of(file), token);
        } else if (source instanceof Expression.Call function) {
            call = function;
        } else {
            throw feed.errorAt(token);
        }
        if (written == null) {
            return new FromItem.Routine(call, false, null);
        }
        StandIn.AliasName alias = (StandIn.AliasName) feed.take(written.getName());
        return new FromItem.Routine(call, alias.ordinality(), alias.alias());
    }

    FromItem.@Nullable Alias alias(@Nullable Alias written) {
        if (written == null) {
            return null;
        } else if (feed.take(written.getName()) instanceof StandIn.AliasName alias && !alias.ordinality()) {
            return alias.alias();
        }
        throw feed.unread();
    }
}
