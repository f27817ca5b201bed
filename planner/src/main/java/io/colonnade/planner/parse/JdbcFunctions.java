package io.colonnade.planner.parse;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.TypeName;
import java.util.List;
import java.util.Set;

/** What the functions of JDBC's {@code {fn ...}} escape are in PostgreSQL. */
final class JdbcFunctions {
    private final List<Expression> arguments;
    private final int token;

    private JdbcFunctions(List<Expression> arguments, int token) {
        this.arguments = arguments;
        this.token = token;
    }

    static Expression translate(String name, List<Expression> arguments, int token) {
        return new JdbcFunctions(arguments, token).translate(name);
    }

    static Expression integer(int value, int token) {
        return cast(new Expression.Text(Integer.toString(value), token), "int4");
    }

    private static Expression cast(Expression value, String type) {
        QualifiedName name = new QualifiedName(null, type, value.token());
        return new Expression.Cast(value, new TypeName(name, List.of(), null, false), value.token());
    }

    private Expression translate(String name) {
        return switch (name + "/" + arguments.size()) {
            case "log/1" -> renamed("ln");
            case "log10/1" -> renamed("log");
            case "truncate/2" -> renamed("trunc");
            case "rand/0" -> renamed("random");
            case "char/1" -> renamed("chr");
            case "lcase/1" -> renamed("lower");
            case "ucase/1" -> renamed("upper");
            case "ifnull/2" -> renamed("coalesce");
            case "curdate/0" -> renamed("current_date");
            case "curtime/0" -> renamed("localtime");
            case "database/0" -> renamed("current_database");
            case "user/0" -> renamed("current_user");
            case "concat/2" -> operator("||", argument(0), argument(1));
            case "insert/4" -> call("overlay", argument(0), argument(3), argument(1), argument(2));
            case "length/1" -> call("length", renamed("rtrim"));
            case "locate/2" -> call("strpos", argument(1), argument(0));
            case "locate/3" -> locateFrom();
            case "space/1" -> call("repeat", text(" "), argument(0));
            case "dayname/1" -> call("to_char", argument(0), text("Day"));
            case "monthname/1" -> call("to_char", argument(0), text("Month"));
            case "dayofmonth/1" -> extract("day", argument(0));
            case "dayofweek/1" -> operator("+", extract("dow", argument(0)), integer(1, token));
            case "dayofyear/1" -> extract("doy", argument(0));
            case "second/1", "minute/1", "hour/1", "week/1", "month/1", "quarter/1", "year/1" ->
                extract(name, argument(0));
            case "timestampadd/3" -> operator("+", argument(2), operator("*", argument(1), unit()));
            case "timestampdiff/3" -> elapsedUnits();
            default -> renamed(name);
        };
    }

    private Expression locateFrom() {
        Expression inRest = call("strpos", call("substr", argument(1), argument(2)), argument(0));
        Expression found = call("nullif", inRest, integer(0, token));
        Expression skipped = operator("-", argument(2), integer(1, token));
        return call("coalesce", operator("+", found, skipped), integer(0, token));
    }

    private Expression elapsedUnits() {
        if (Set.of("month", "quarter", "year").contains(unitName())) {
            throw SqlError.unsupported("{fn timestampdiff} in units longer than a week")
                    .at(token);
        }
        Expression elapsed = operator("-", cast(argument(2), "timestamptz"), cast(argument(1), "timestamptz"));
        return cast(call("trunc", operator("/", extract("epoch", elapsed), extract("epoch", unit()))), "int8");
    }

    private Expression unit() {
        return cast(text(unitName().equals("quarter") ? "3 month" : "1 " + unitName()), "interval");
    }

    private String unitName() {
        if (argument(0) instanceof Expression.Reference unit && unit.name().startsWith("sql_tsi_")) {
            return unit.name().substring("sql_tsi_".length());
        }
        throw new SqlError(SqlState.SYNTAX_ERROR, "expected a unit such as SQL_TSI_DAY")
                .at(argument(0).token());
    }

    private Expression argument(int index) {
        return arguments.get(index);
    }

    private Expression renamed(String name) {
        return Expression.Call.of(name, arguments, token);
    }

    private Expression call(String name, Expression... operands) {
        return Expression.Call.of(name, List.of(operands), token);
    }

    private Expression operator(String symbol, Expression left, Expression right) {
        return new Expression.Operator(symbol, left, right, token);
    }

    private Expression extract(String field, Expression source) {
        return call("extract", text(field), source);
    }

    private Expression text(String value) {
        return new Expression.Text(value, token);
    }
}
