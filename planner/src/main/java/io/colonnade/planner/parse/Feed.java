package io.colonnade.planner.parse;

import io.colonnade.error.SqlError;
import io.colonnade.planner.parse.lex.Tokens;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.QueryBody;
import io.colonnade.resource.Cancellation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.Token;
import org.jspecify.annotations.Nullable;

/** The tokens that JSqlParser gets for one fragment, and the stand-ins among them. */
final class Feed {
    private static final int PLUS = 616;

    private final Tokens source;
    private final List<Token> tokens = new ArrayList<>();
    private final List<StandIn> standIns = new ArrayList<>();
    private final List<Integer> standInPlaces = new ArrayList<>();
    private final BitSet taken = new BitSet();

    Feed(Tokens source) {
        this.source = source;
    }

    /** Sends the source's current keyword or bracket as it is. */
    void pass() {
        send(source.peek());
        source.advance();
    }

    void pass(String expected) {
        if (!source.at(expected)) {
            throw source.syntaxError();
        }
        pass();
    }

    void send(String word) {
        add(kindOf(word), word);
    }

    void send(StandIn standIn) {
        add(CCJSqlParserConstants.S_IDENTIFIER, "_" + standIns.size());
        standIns.add(standIn);
        standInPlaces.add(Math.max(0, source.position() - 1));
    }

    private void add(int kind, String image) {
        Token token = new Token(kind, image);
        token.beginColumn = source.position();
        token.absoluteBegin = tokens.size();
        tokens.add(token);
    }

    Token token(int index) {
        Cancellation.poll();
        if (index >= tokens.size()) {
            add(CCJSqlParserConstants.EOF, "");
        }
        return tokens.get(index);
    }

    /** The body of a query that is only VALUES or TABLE, with nothing for the library to find; otherwise null. */
    @Nullable
    QueryBody soleBody() {
        return tokens.size() == 2 && standIns.get(0) instanceof StandIn.Head head ? head.body : null;
    }

    int size() {
        return tokens.size();
    }

    /** An expression without brackets or CASE has no nesting for the library to find, so it travels as one stand-in. */
    void collapseIfFlat(int from) {
        int count = tokens.size() - from;
        for (int i = 0; i < count; i++) {
            if (tokens.get(from + i).kind != (i % 2 == 0 ? CCJSqlParserConstants.S_IDENTIFIER : PLUS)) {
                return;
            }
        }
        if (count > 1) {
            int first = standIns.size() - (count + 1) / 2;
            Expression tree = OperatorRun.tree(standIns.subList(first, standIns.size()), source);
            replace(from, first, tree);
        }
    }

    /** In a long statement, a bracketed list of single stand-ins becomes one too: the library takes 50 µs an item. */
    void collapseIfFlatList(int from) {
        int count = tokens.size() - from;
        if (!source.isLong() || count < 4 || tokens.get(from + 1).kind != CCJSqlParserConstants.OPENING_BRACKET) {
            return;
        }
        for (int i = 2; i < count - 1; i++) {
            if (tokens.get(from + i).kind
                    != (i % 2 == 0 ? CCJSqlParserConstants.S_IDENTIFIER : CCJSqlParserConstants.K_COMMA)) {
                return;
            }
        }
        int first = standIns.size() - count / 2;
        if (standIns.get(first) instanceof Callee callee) {
            List<Expression> items = new ArrayList<>();
            for (StandIn item : standIns.subList(first + 1, standIns.size())) {
                items.add(((StandIn.Operand) item).expression());
            }
            replace(from, first, callee.apply(items, false, List.of()));
        }
    }

    private void replace(int firstToken, int firstStandIn, Expression tree) {
        tokens.subList(firstToken, tokens.size()).clear();
        standIns.subList(firstStandIn, standIns.size()).clear();
        standInPlaces.subList(firstStandIn, standInPlaces.size()).clear();
        send(new StandIn.Operand(tree));
    }

    /** The expression that was sent since {@code from}, if it is a single stand-in. */
    @Nullable
    Expression soleOperand(int from) {
        return tokens.size() == from + 1 && standIns.get(standIns.size() - 1) instanceof StandIn.Operand operand
                ? operand.expression()
                : null;
    }

    /** What a name in the library's tree stands for. */
    StandIn take(String image) {
        if (!image.startsWith("_")) {
            throw unread();
        }
        int number = Integer.parseInt(image, 1, image.length(), 10);
        taken.set(number);
        return standIns.get(number);
    }

    QualifiedName qualified(Expression.Reference name) {
        return source.qualified(name.parts(), name.token());
    }

    SqlError errorAt(int token) {
        return source.syntaxError(token);
    }

    /** The error for a node that conversion does not know. */
    SqlError unread() {
        return errorAt(standInPlaces.get(Math.min(taken.nextClearBit(0), standIns.size() - 1)));
    }

    /** The library accepts clauses of other dialects. One that conversion did not read leaves a stand-in behind. */
    void requireAllTaken() {
        if (taken.cardinality() < standIns.size()) {
            throw unread();
        }
    }

    /** Every word that the library ever sees. */
    private static int kindOf(String word) {
        return switch (word) {
            case "+" -> PLUS;
            case "(" -> CCJSqlParserConstants.OPENING_BRACKET;
            case ")" -> CCJSqlParserConstants.CLOSING_BRACKET;
            case "," -> CCJSqlParserConstants.K_COMMA;
            case "all" -> CCJSqlParserConstants.K_ALL;
            case "as" -> CCJSqlParserConstants.K_AS;
            case "asc" -> CCJSqlParserConstants.K_ASC;
            case "by" -> CCJSqlParserConstants.K_BY;
            case "case" -> CCJSqlParserConstants.K_CASE;
            case "desc" -> CCJSqlParserConstants.K_DESC;
            case "distinct" -> CCJSqlParserConstants.K_DISTINCT;
            case "else" -> CCJSqlParserConstants.K_ELSE;
            case "end" -> CCJSqlParserConstants.K_END;
            case "except" -> CCJSqlParserConstants.K_EXCEPT;
            case "first" -> CCJSqlParserConstants.K_FIRST;
            case "from" -> CCJSqlParserConstants.K_FROM;
            case "full" -> CCJSqlParserConstants.K_FULL;
            case "group" -> CCJSqlParserConstants.K_GROUP;
            case "having" -> CCJSqlParserConstants.K_HAVING;
            case "intersect" -> CCJSqlParserConstants.K_INTERSECT;
            case "join" -> CCJSqlParserConstants.K_JOIN;
            case "last" -> CCJSqlParserConstants.K_LAST;
            case "lateral" -> CCJSqlParserConstants.K_LATERAL;
            case "left" -> CCJSqlParserConstants.K_LEFT;
            case "limit" -> CCJSqlParserConstants.K_LIMIT;
            case "nulls" -> CCJSqlParserConstants.K_NULLS;
            case "on" -> CCJSqlParserConstants.K_ON;
            case "order" -> CCJSqlParserConstants.K_ORDER;
            case "right" -> CCJSqlParserConstants.K_RIGHT;
            case "select" -> CCJSqlParserConstants.K_SELECT;
            case "then" -> CCJSqlParserConstants.K_THEN;
            case "union" -> CCJSqlParserConstants.K_UNION;
            case "when" -> CCJSqlParserConstants.K_WHEN;
            case "where" -> CCJSqlParserConstants.K_WHERE;
            case "with" -> CCJSqlParserConstants.K_WITH;
            default -> throw new IllegalArgumentException(word);
        };
    }
}
