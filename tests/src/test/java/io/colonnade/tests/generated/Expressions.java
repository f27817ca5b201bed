package io.colonnade.tests.generated;

import io.colonnade.tests.generated.Sql.Sort;
import io.colonnade.tests.generated.Tables.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Generates expressions over some columns and those of the queries around them. */
final class Expressions {
    private static final Map<Sort, String> TYPE_NAMES = Map.of(
            Sort.INTEGER,
            "integer",
            Sort.DECIMAL,
            "numeric",
            Sort.FLOAT,
            "float8",
            Sort.TEXT,
            "text",
            Sort.BOOLEAN,
            "boolean",
            Sort.DATE,
            "date");

    /** Each capital after a $ is an operand: Integer, Numeric, Float, Text, Boolean or Date. */
    private static final Map<Sort, List<String>> OPERATIONS = Map.of(
            Sort.INTEGER,
            List.of(
                    "($I + $I)",
                    "($I - $I)",
                    "($I * $I)",
                    "($I / nullif($I, 0))",
                    "($I % nullif($I, 0))",
                    "(- $I)",
                    "abs($I)",
                    "length($T)",
                    "($D - $D)",
                    "CAST($B AS integer)",
                    "CAST($N AS integer)"),
            Sort.DECIMAL,
            List.of(
                    "($N + $N)",
                    "($N - $I)",
                    "($N * $N)",
                    "($I * $N)",
                    "round($N / nullif($N, 0), 3)",
                    "round($N, 1)",
                    "CAST($I AS numeric)",
                    "CAST($N AS numeric(12,1))",
                    "floor($N)",
                    "extract(month FROM $D)"),
            Sort.FLOAT,
            List.of("($F + $F)", "($F * $I)", "($F - $I)", "(- $F)", "CAST($I AS float8)", "ceil($F)"),
            Sort.TEXT,
            List.of(
                    "($T || $T)",
                    "upper($T)",
                    "substring($T FROM 1 FOR 1)",
                    "CAST($I AS text)",
                    "concat($T, $I)",
                    "($T || $I)"),
            Sort.BOOLEAN,
            List.of(
                    "($B AND $B)",
                    "($B OR $B)",
                    "($B OR $B)",
                    "($B AND $B OR $B)",
                    "(NOT $B)",
                    "(NOT $B)",
                    "($B IS TRUE)",
                    "($B IS NOT TRUE)",
                    "($B IS NOT FALSE)",
                    "($B IS UNKNOWN)",
                    "($T LIKE 'a%')",
                    "($T NOT LIKE $T)",
                    "($I = $N)",
                    "($N < $I)",
                    "($F >= $I)",
                    "(($I, $T) = ($I, $T))",
                    "(($I, $I) <> ($I, $I))",
                    "(($I, $T) IS NOT NULL)",
                    "(($I, $I) NOT IN (($I, $I), (1, 2)))",
                    "($I = ANY (ARRAY[$I, $I]))",
                    "($I > ALL (ARRAY[$I, $I]))"),
            Sort.DATE,
            List.of("($D + CAST($I AS integer))", "CAST($D + interval '1 month' AS date)"));

    private final Dice dice;
    private final Queries queries;
    private final List<Field> own;
    private final List<Field> outer;
    /** Gives an aggregate or window call of a sort; null where there can be none. */
    private final Function<Sort, Sql> calls;

    Expressions(Dice dice, Queries queries, List<Field> own, List<Field> outer, Function<Sort, Sql> calls) {
        this.dice = dice;
        this.queries = queries;
        this.own = own;
        this.outer = outer;
        this.calls = calls;
    }

    Sort anySort() {
        return dice.percent(45) ? Sort.INTEGER : dice.pick(Sort.VALUES);
    }

    Sql value(Sort sort, int depth) {
        if (depth <= 0 || dice.percent(sort == Sort.BOOLEAN ? 8 : 35)) {
            return leaf(sort);
        }
        int choice = dice.below(100);
        if (sort == Sort.BOOLEAN && choice < 55) {
            return choice < 15 && queries.mayNest() ? subqueryTest(depth - 1) : test(depth - 1);
        } else if (choice < 6 && queries.mayNest()) {
            return Sql.of(sort, "($)", queries.scalar(sort, visible()));
        } else if (dice.percent(sort == Sort.BOOLEAN ? 15 : 45)) {
            String template = dice.pick(
                    "coalesce($X, $X)",
                    "nullif($X, $X)",
                    "CASE WHEN $B THEN $X END",
                    "CASE WHEN $B THEN $X ELSE $X END",
                    "CASE $I WHEN $I THEN $X WHEN $I THEN $X ELSE $X END",
                    "greatest($X, $X)",
                    "least($X, $X)");
            return filled(sort, template, sort, depth - 1);
        }
        return filled(sort, dice.pick(OPERATIONS.get(sort)), sort, depth - 1);
    }

    /** A column of this query, if it has one of the sort. */
    Sql column(Sort sort) {
        return columnOf(own, sort);
    }

    Sql columnOf(List<Field> fields, Sort sort) {
        List<Field> fitting =
                fields.stream().filter(field -> field.sort() == sort).toList();
        return Sql.of(
                sort,
                fitting.isEmpty()
                        ? Tables.value(dice, sort)
                        : dice.pick(fitting).name());
    }

    /** Ties a column of this query to one of {@code others}, as a join or a correlation does. */
    Sql link(List<Field> others) {
        Sort sort = dice.percent(60) ? Sort.INTEGER : anySort();
        String operator = dice.percent(75) ? "=" : dice.pick("<", ">=", "<>", "IS NOT DISTINCT FROM");
        return Sql.of(Sort.BOOLEAN, "($ " + operator + " $)", column(sort), columnOf(others, sort));
    }

    private List<Field> visible() {
        return Stream.concat(own.stream(), outer.stream()).toList();
    }

    private Sql leaf(Sort sort) {
        if (calls != null && dice.percent(55)) {
            return calls.apply(sort);
        } else if (dice.percent(22)) {
            return Sql.of(sort, dice.percent(15) ? "NULL::" + TYPE_NAMES.get(sort) : Tables.value(dice, sort));
        }
        return columnOf(!outer.isEmpty() && dice.percent(20) ? outer : own, sort);
    }

    private String comparison() {
        return dice.pick("=", "<>", "<", "<=", ">", ">=");
    }

    private Sql test(int depth) {
        if (dice.percent(4)) {
            return Sql.of(
                    Sort.BOOLEAN,
                    "(($, $) " + comparison() + " ($, $))",
                    leaf(Sort.INTEGER),
                    leaf(Sort.TEXT),
                    leaf(Sort.INTEGER),
                    leaf(Sort.TEXT));
        }
        String template = dice.percent(50)
                ? "($X " + comparison() + " $X)"
                : dice.pick(
                        "($X IS NULL)",
                        "($X IS NOT NULL)",
                        "($X IS DISTINCT FROM $X)",
                        "($X IS NOT DISTINCT FROM $X)",
                        "($X BETWEEN $X AND $X)",
                        "($X NOT BETWEEN $X AND $X)",
                        "($X IN ($X, $X, $X))",
                        "($X NOT IN ($X, $X))");
        return filled(Sort.BOOLEAN, template, anySort(), depth);
    }

    private Sql subqueryTest(int depth) {
        List<Sort> sorts = dice.percent(20) ? List.of(anySort(), anySort()) : List.of(anySort());
        Sql subquery = queries.query(sorts, visible());
        if (dice.percent(30)) {
            return Sql.of(Sort.BOOLEAN, dice.pick("EXISTS ($)", "(NOT EXISTS ($))"), subquery);
        }
        String operator = sorts.size() > 1 || dice.percent(60)
                ? dice.pick("IN", "NOT IN")
                : comparison() + dice.pick(" ANY", " ALL");
        Sql left = Sql.list(sorts.stream().map(sort -> value(sort, depth - 1)).toList());
        return Sql.of(Sort.BOOLEAN, "(($) " + operator + " ($))", left, subquery);
    }

    /** @param x the sort of each $X */
    Sql filled(Sort sort, String template, Sort x, int depth) {
        List<Sql> operands = new ArrayList<>();
        for (int at = template.indexOf('$'); at >= 0; at = template.indexOf('$', at + 1)) {
            int letter = "INFTBD".indexOf(template.charAt(at + 1));
            operands.add(value(letter < 0 ? x : Sort.VALUES.get(letter), depth));
        }
        return new Sql(sort, template.replaceAll("\\$.", "\\$"), operands);
    }
}
