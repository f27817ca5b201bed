package io.colonnade.planner.parse;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.parse.OperatorSign.Form;
import io.colonnade.planner.parse.lex.Tokens;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.resource.Cancellation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the tree of a flat run of operands and operators by PostgreSQL's precedence, which is not JSqlParser's. */
final class OperatorRun {
    private final List<StandIn> items;
    private final Tokens tokens;
    private int next;

    private OperatorRun(List<StandIn> items, Tokens tokens) {
        this.items = items;
        this.tokens = tokens;
    }

    static Expression tree(List<StandIn> items, Tokens tokens) {
        OperatorRun run = new OperatorRun(items, tokens);
        Expression tree = run.tighterThan(Precedence.NONE);
        OperatorSign stray = run.peek();
        if (stray != null) {
            throw tokens.syntaxError(stray.token());
        }
        return tree;
    }

    private @Nullable OperatorSign peek() {
        return next < items.size() && items.get(next) instanceof OperatorSign sign ? sign : null;
    }

    private boolean accept(Form form) {
        OperatorSign sign = peek();
        boolean found = sign != null && sign.form() == form;
        next += found ? 1 : 0;
        return found;
    }

    private Expression tighterThan(Precedence floor) {
        Expression left = operand();
        for (OperatorSign sign = peek(); sign != null; sign = peek()) {
            if (sign.precedence().compareTo(floor) <= 0 || sign.form() == Form.ESCAPE) {
                break;
            }
            next++;
            left = apply(sign, left);
        }
        return left;
    }

    private Expression operand() {
        Cancellation.poll();
        StandIn item = items.get(next++);
        if (item instanceof StandIn.Operand operand) {
            return operand.expression();
        }
        OperatorSign sign = (OperatorSign) item;
        tokens.descend();
        Expression right = tighterThan(sign.precedence());
        tokens.ascend();
        if (sign.form() == Form.NOT) {
            return new Expression.Not(right, sign.token());
        } else if (sign.form() == Form.ARGUMENT_NAME) {
            return new Expression.Named(sign.symbol(), right, sign.token());
        } else if (sign.symbol().equals("-") && right instanceof Expression.Literal literal && literal.number()) {
            return new Expression.Literal(literal.slot(), true, !literal.negated(), sign.token());
        }
        return new Expression.Operator(sign.symbol(), null, right, sign.token());
    }

    /** The right side of an operator. Comparisons and predicates do not chain. */
    private Expression right(OperatorSign sign) {
        Precedence level = sign.precedence();
        Expression right = tighterThan(level);
        OperatorSign following = peek();
        boolean chains = level != Precedence.COMPARISON && level != Precedence.PREDICATE && level != Precedence.IS;
        if (!chains && following != null && following.precedence() == level) {
            throw tokens.syntaxError(following.token());
        }
        return right;
    }

    private Expression apply(OperatorSign sign, Expression left) {
        int token = sign.token();
        return switch (sign.form()) {
            case INFIX -> new Expression.Operator(sign.symbol(), left, right(sign), token);
            case AND -> new Expression.And(chain(sign, left), token);
            case OR -> new Expression.Or(chain(sign, left), token);
            case DISTINCT -> new Expression.Distinct(left, right(sign), sign.negated(), token);
            case BETWEEN, BETWEEN_SYMMETRIC -> negatedIf(sign, between(sign, left));
            case LIKE, SIMILAR -> new Expression.Operator(sign.symbol(), left, pattern(sign), token);
            case AT_TIME_ZONE -> Expression.Call.of("timezone", List.of(right(sign), left), token);
            case OVERLAPS -> overlaps(left, operand(), token);
            case IN -> negatedIf(sign, in(left, operand(), token));
            case ANY, ALL -> new Expression.Quantified(sign.symbol(), left, sign.form() == Form.ALL, operand(), token);
            case IS -> new Expression.Is(left, test(sign.symbol()), sign.negated(), token);
            case COLLATE -> new Expression.Collate(left, sign.symbol(), token);
            case FIELD -> new Expression.FieldOf(left, sign.symbol(), token);
            case CAST -> new Expression.Cast(left, requireNonNull(sign.type()), token);
            case SUBSCRIPT ->
                sign.bounds().size() == 1
                        ? new Expression.Subscript(
                                left, requireNonNull(sign.bounds().get(0)), token)
                        : new Expression.Slice(
                                left, sign.bounds().get(0), sign.bounds().get(1), token);
            case PREFIX, NOT, ARGUMENT_NAME, ESCAPE -> throw tokens.syntaxError(token);
        };
    }

    private static Expression.Test test(String word) {
        return switch (word) {
            case "null" -> Expression.Test.NULL;
            case "true" -> Expression.Test.TRUE;
            case "false" -> Expression.Test.FALSE;
            default -> Expression.Test.UNKNOWN;
        };
    }

    private List<Expression> chain(OperatorSign sign, Expression first) {
        List<Expression> operands = new ArrayList<>();
        if (sign.form() == Form.OR && first instanceof Expression.Or or) {
            operands.addAll(or.operands());
        } else if (sign.form() == Form.AND && first instanceof Expression.And and) {
            operands.addAll(and.operands());
        } else {
            operands.add(first);
        }
        do {
            operands.add(right(sign));
        } while (accept(sign.form()));
        return operands;
    }

    private Expression between(OperatorSign sign, Expression value) {
        Expression low = tighterThan(Precedence.NOT);
        if (!accept(Form.AND)) {
            throw tokens.syntaxError(sign.token());
        }
        return new Expression.Between(value, low, right(sign), sign.form() == Form.BETWEEN_SYMMETRIC, sign.token());
    }

    private Expression pattern(OperatorSign sign) {
        Expression pattern = right(sign);
        boolean similar = sign.form() == Form.SIMILAR;
        String function = similar ? "similar_to_escape" : "like_escape";
        if (accept(Form.ESCAPE)) {
            return Expression.Call.of(function, List.of(pattern, right(sign)), sign.token());
        }
        return similar ? Expression.Call.of(function, List.of(pattern), sign.token()) : pattern;
    }

    private Expression overlaps(Expression left, Expression right, int token) {
        List<Expression> ends = new ArrayList<>();
        for (Expression period : List.of(left, right)) {
            if (!(period instanceof Expression.Row row) || row.fields().size() != 2) {
                throw tokens.syntaxError(token);
            }
            ends.addAll(row.fields());
        }
        return Expression.Call.of("overlaps", ends, token);
    }

    private static Expression in(Expression value, Expression source, int token) {
        return source instanceof Expression.Row list
                ? new Expression.In(value, list.fields(), token)
                : new Expression.Quantified("=", value, false, source, token);
    }

    private static Expression negatedIf(OperatorSign sign, Expression predicate) {
        return sign.negated() ? new Expression.Not(predicate, sign.token()) : predicate;
    }
}
