package io.colonnade.planner.parse;

import io.colonnade.planner.parse.OperatorSign.Form;
import io.colonnade.planner.parse.lex.TokenKind;
import io.colonnade.planner.parse.lex.Tokens;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.TypeName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends an expression to JSqlParser. Operators travel as stand-ins between the operands, all joined by plus signs, so
 * the library finds the nesting and {@link OperatorRun} the precedence.
 */
final class ExpressionFeeder {
    private final Tokens tokens;
    private final Feed feed;
    private final OperandFeeder operands;

    ExpressionFeeder(Tokens tokens, Feed feed, QueryFeeder queries) {
        this.tokens = tokens;
        this.feed = feed;
        this.operands = new OperandFeeder(tokens, feed, queries, this);
    }

    /** Stops at the first token that cannot continue the expression. */
    void expression() {
        expressionBefore("");
    }

    /** Also stops at a word that is otherwise an operator, as IN is in {@code position(a IN b)}. */
    void expressionBefore(String stop) {
        tokens.descend();
        int start = feed.size();
        prefixedOperand();
        operators(start, stop);
        tokens.ascend();
    }

    /** The rest of an expression whose first operand has been read. */
    void expressionFrom(Expression first) {
        tokens.descend();
        feed.send(new StandIn.Operand(first));
        operators(feed.size() - 1, "");
        tokens.ascend();
    }

    private void operators(int start, String stop) {
        boolean more = true;
        while (more && (stop.isEmpty() || !tokens.at(stop))) {
            more = tokens.kind() == TokenKind.WORD ? wordOperator() : symbolOperator();
        }
        feed.collapseIfFlat(start);
    }

    void operand() {
        operands.operand();
    }

    void list() {
        expression();
        while (tokens.at(",")) {
            feed.pass();
            expression();
        }
    }

    void orderBy() {
        feed.pass("order");
        feed.pass("by");
        while (true) {
            expression();
            if (tokens.at("asc") || tokens.at("desc")) {
                feed.pass();
            } else if (tokens.accept("using", "<")) {
                feed.send("asc");
            } else if (tokens.accept("using", ">")) {
                feed.send("desc");
            }
            if (tokens.at("nulls", "first") || tokens.at("nulls", "last")) {
                feed.pass();
                feed.pass();
            }
            if (!tokens.at(",")) {
                return;
            }
            feed.pass();
        }
    }

    private void prefixedOperand() {
        for (OperatorSign sign = prefix(); sign != null; sign = prefix()) {
            feed.send(sign);
            feed.send("+");
        }
        operands.operand();
    }

    private @Nullable OperatorSign prefix() {
        int token = tokens.position();
        String symbol = tokens.peek();
        if (tokens.accept("not")) {
            return OperatorSign.of(Form.NOT, Precedence.NOT, "", false, token);
        }
        if (tokens.atName() && (tokens.peek(1).equals("=>") || tokens.peek(1).equals(":="))) {
            String name = tokens.name().text();
            tokens.advance();
            return OperatorSign.of(Form.ARGUMENT_NAME, Precedence.NONE, name, false, token);
        }
        Precedence level = Precedence.ofInfix(symbol);
        if (tokens.kind() != TokenKind.OPERATOR
                || symbol.equals("?")
                || (level != Precedence.OTHER && level != Precedence.ADDITION)) {
            return null;
        }
        tokens.advance();
        return OperatorSign.of(Form.PREFIX, level == Precedence.OTHER ? level : Precedence.SIGN, symbol, false, token);
    }

    private boolean symbolOperator() {
        int token = tokens.position();
        if (tokens.accept("::")) {
            TypeName type = TypeReader.read(tokens);
            suffix(new OperatorSign(Form.CAST, Precedence.SUFFIX, "", false, type, Collections.emptyList(), token));
        } else if (tokens.accept("[")) {
            suffix(new OperatorSign(Form.SUBSCRIPT, Precedence.SUFFIX, "", false, null, bounds(), token));
        } else if (tokens.at(".", "*")) {
            throw tokens.unsupported("(row).*");
        } else if (tokens.accept(".")) {
            suffix(OperatorSign.of(Form.FIELD, Precedence.SUFFIX, tokens.label().text(), false, token));
        } else if (tokens.kind() == TokenKind.OPERATOR) {
            String symbol = symbol();
            infixOrQuantified(Form.INFIX, Precedence.ofInfix(symbol), symbol, token);
        } else {
            return false;
        }
        return true;
    }

    private List<@Nullable Expression> bounds() {
        List<@Nullable Expression> bounds = new ArrayList<>(2);
        bounds.add(tokens.at(":") ? null : Fragments.expression(tokens));
        if (tokens.accept(":")) {
            bounds.add(tokens.at("]") ? null : Fragments.expression(tokens));
        }
        tokens.expect("]");
        return bounds;
    }

    private String symbol() {
        String symbol = tokens.peek();
        if (tokens.kind() != TokenKind.OPERATOR || symbol.equals("=>")) {
            throw tokens.syntaxError();
        }
        tokens.advance();
        if (symbol.equals("?") && tokens.isAdjacent() && (tokens.at("|") || tokens.at("&"))) {
            symbol += tokens.peek();
            tokens.advance();
        }
        return symbol.equals("!=") ? "<>" : symbol.startsWith("??") ? symbol.substring(1) : symbol;
    }

    private boolean wordOperator() {
        int token = tokens.position();
        if (tokens.accept("and")) {
            infix(Form.AND, Precedence.AND, "", false, token);
        } else if (tokens.accept("or")) {
            infix(Form.OR, Precedence.OR, "", false, token);
        } else if (tokens.accept("is")) {
            is(token);
        } else if (tokens.at("isnull") || tokens.at("notnull")) {
            suffix(OperatorSign.of(
                    Form.IS, Precedence.IS, "null", tokens.label().text().equals("notnull"), token));
        } else if (tokens.accept("at", "time", "zone")) {
            infix(Form.AT_TIME_ZONE, Precedence.AT_TIME_ZONE, "", false, token);
        } else if (tokens.accept("collate")) {
            suffix(OperatorSign.of(
                    Form.COLLATE, Precedence.COLLATE, tokens.qualifiedName().name(), false, token));
        } else if (tokens.at("uescape") && tokens.kind(1) == TokenKind.STRING) {
            throw tokens.unsupported("UESCAPE");
        } else if (tokens.accept("overlaps")) {
            infix(Form.OVERLAPS, Precedence.SUFFIX, "", false, token);
        } else if (tokens.at("escape") && !QueryFeeder.endsItem(tokens, 1)) {
            tokens.advance();
            infix(Form.ESCAPE, Precedence.ESCAPE, "", false, token);
        } else if (tokens.accept("operator", "(")) {
            tokens.accept("pg_catalog", ".");
            String symbol = symbol();
            tokens.expect(")");
            infixOrQuantified(Form.INFIX, Precedence.OTHER, symbol, token);
        } else if (!predicate(tokens.accept("not"), token)) {
            tokens.moveTo(token);
            return false;
        }
        return true;
    }

    private void is(int token) {
        boolean negated = tokens.accept("not");
        if (tokens.accept("distinct", "from")) {
            infix(Form.DISTINCT, Precedence.IS, "", negated, token);
        } else if (tokens.at("null") || tokens.at("true") || tokens.at("false") || tokens.at("unknown")) {
            suffix(OperatorSign.of(Form.IS, Precedence.IS, tokens.label().text(), negated, token));
        } else {
            tokens.refuse("IS ", "document normalized nfc nfd nfkc nfkd");
            throw tokens.syntaxError();
        }
    }

    private boolean predicate(boolean negated, int token) {
        String not = negated ? "!" : "";
        if (tokens.accept("in")) {
            suffix(OperatorSign.of(Form.IN, Precedence.PREDICATE, "", negated, token));
            feed.send("+");
            operands.parenthesized(Callee.Form.ROW);
        } else if (tokens.at("between") && !QueryFeeder.endsItem(tokens, 1)) {
            tokens.advance();
            boolean symmetric = !tokens.accept("asymmetric") && tokens.accept("symmetric");
            infix(symmetric ? Form.BETWEEN_SYMMETRIC : Form.BETWEEN, Precedence.PREDICATE, "", negated, token);
        } else if (tokens.accept("like")) {
            infixOrQuantified(Form.LIKE, Precedence.PREDICATE, not + "~~", token);
        } else if (tokens.accept("ilike")) {
            infixOrQuantified(Form.LIKE, Precedence.PREDICATE, not + "~~*", token);
        } else if (tokens.accept("similar", "to")) {
            infix(Form.SIMILAR, Precedence.PREDICATE, not + "~", false, token);
        } else {
            return false;
        }
        return true;
    }

    private void infixOrQuantified(Form form, Precedence level, String symbol, int token) {
        boolean all = tokens.accept("all");
        if (all || tokens.accept("any") || tokens.accept("some")) {
            suffix(OperatorSign.of(all ? Form.ALL : Form.ANY, level, symbol, false, token));
            feed.send("+");
            operands.parenthesized(Callee.Form.PARENTHESES);
        } else {
            infix(form, level, symbol, false, token);
        }
    }

    private void infix(Form form, Precedence level, String symbol, boolean negated, int token) {
        suffix(OperatorSign.of(form, level, symbol, negated, token));
        feed.send("+");
        prefixedOperand();
    }

    private void suffix(OperatorSign sign) {
        feed.send("+");
        feed.send(sign);
    }
}
