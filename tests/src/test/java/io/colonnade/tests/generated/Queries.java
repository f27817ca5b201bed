package io.colonnade.tests.generated;

import io.colonnade.tests.generated.Sql.Sort;
import io.colonnade.tests.generated.Tables.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generates queries whose rows, in whatever order, do not depend on how they are executed. */
final class Queries {
    private static final int MOST_SUBQUERIES = 3;
    private static final Sql NOTHING = Sql.of(Sort.OPTIONAL, "");

    /** @param ids columns that together tell the rows apart; null if there are none */
    private record Source(Sql sql, List<Field> fields, List<String> ids) {}

    /** A condition, and the rows that it, its negation and its being NULL must share out between them. */
    record Partition(Sql from, Sql condition) {}

    private final Dice dice;
    private final boolean large;
    private boolean hasReadLarge;
    private int aliases;
    private int subqueries;

    /** @param large whether t0 is large, so that a query should read it at most once */
    Queries(Dice dice, boolean large) {
        this.dice = dice;
        this.large = large;
    }

    boolean mayNest() {
        return subqueries < MOST_SUBQUERIES;
    }

    Sql statement() {
        subqueries = -1;
        return query(sorts(1 + dice.below(3)), List.of());
    }

    Partition partition() {
        Source source = from(List.of(), dice.below(2));
        return new Partition(source.sql(), over(source.fields(), List.of()).value(Sort.BOOLEAN, 3));
    }

    Sql query(List<Sort> sorts, List<Field> outer) {
        subqueries++;
        if (mayNest() && dice.percent(8)) {
            String operator = dice.pick("UNION", "UNION", "INTERSECT", "EXCEPT", "EXCEPT") + dice.pick("", " ALL");
            return Sql.of(Sort.QUERY, "($) " + operator + " ($)", query(sorts, outer), query(sorts, outer));
        }
        return Sql.of(
                Sort.QUERY,
                "$$",
                select(sorts, outer, dice.percent(25), false),
                dice.percent(12) ? limit(sorts.size(), 1 + dice.below(4)) : NOTHING);
    }

    /** A query of at most one row. */
    Sql scalar(Sort sort, List<Field> outer) {
        subqueries++;
        return dice.percent(70)
                ? select(List.of(sort), outer, true, true)
                : Sql.of(Sort.QUERY, "$" + limit(1, 1), select(List.of(sort), outer, false, false));
    }

    private List<Sort> sorts(int count) {
        return Stream.generate(over(List.of(), List.of())::anySort).limit(count).toList();
    }

    private Expressions over(List<Field> own, List<Field> outer) {
        return new Expressions(dice, this, own, outer, null);
    }

    private Sql limit(int columns, int count) {
        String order = IntStream.rangeClosed(1, columns)
                .mapToObj(column -> column + direction())
                .collect(Collectors.joining(", "));
        return Sql.of(Sort.OPTIONAL, " ORDER BY " + order + " LIMIT " + count + dice.pick("", "", " OFFSET 1"));
    }

    private String direction() {
        return dice.pick("", " DESC") + dice.pick("", "", " NULLS FIRST", " NULLS LAST");
    }

    private Sql select(List<Sort> sorts, List<Field> outer, boolean grouped, boolean oneRow) {
        Source source = from(outer, dice.pick(subqueries == 0 ? List.of(0, 0, 1, 1, 1, 2, 3) : List.of(0, 0, 0, 1)));
        Expressions rows = over(source.fields(), outer);
        Sql where = where(rows, outer);
        Sql grouping = NOTHING;
        Expressions output = rows;
        if (grouped) {
            List<Field> keys = Stream.generate(() -> dice.pick(source.fields()))
                    .limit(oneRow ? 0 : dice.below(3))
                    .toList();
            // An aggregate must read a column of its own query, or it belongs to an outer one.
            Function<Sort, Sql> aggregates = sort -> aggregate(sort, over(source.fields(), List.of()), true);
            output = new Expressions(dice, this, keys, outer, aggregates);
            Sql having = dice.percent(20) ? Sql.of(Sort.OPTIONAL, " HAVING $", output.value(Sort.BOOLEAN, 2)) : NOTHING;
            grouping = Sql.of(Sort.OTHER, " GROUP BY " + groupBy(keys) + "$", having);
        } else if (dice.percent(12)) {
            output = new Expressions(dice, this, source.fields(), outer, sort -> window(sort, source));
        }
        List<Sql> items = new ArrayList<>();
        for (Sort sort : sorts) {
            items.add(Sql.of(Sort.OTHER, "$ AS c" + items.size(), output.value(sort, dice.below(3))));
        }
        Sql distinct = dice.percent(12) ? Sql.of(Sort.OPTIONAL, "DISTINCT ") : NOTHING;
        return Sql.of(Sort.QUERY, "SELECT $$ FROM $$$", distinct, Sql.list(items), source.sql(), where, grouping);
    }

    private Sql where(Expressions rows, List<Field> outer) {
        if (!outer.isEmpty() && dice.percent(65)) {
            return dice.percent(55)
                    ? Sql.of(Sort.OPTIONAL, " WHERE $", rows.link(outer))
                    : Sql.of(
                            Sort.OPTIONAL,
                            " WHERE $ " + dice.pick("AND", "AND", "OR") + " $",
                            rows.link(outer),
                            rows.value(Sort.BOOLEAN, 2));
        }
        return dice.percent(50)
                ? Sql.of(
                        Sort.OPTIONAL,
                        dice.pick(" WHERE $", " WHERE $", " WHERE $ IS NOT FALSE"),
                        rows.value(Sort.BOOLEAN, 1 + dice.below(3)))
                : NOTHING;
    }

    private String groupBy(List<Field> keys) {
        String list = keys.stream().map(Field::name).collect(Collectors.joining(", "));
        return keys.isEmpty()
                ? "()"
                : dice.percent(80) ? list : dice.pick("ROLLUP", "CUBE", "GROUPING SETS") + " (" + list + ")";
    }

    private Sql aggregate(Sort sort, Expressions rows, boolean mayBeDistinct) {
        Sort argument = sort;
        String function = switch (sort) {
            case BOOLEAN -> dice.pick("bool_and", "bool_or");
            case INTEGER -> dice.pick("count", "count", "sum", "min", "max");
            case DECIMAL, FLOAT -> dice.pick("sum", "sum", "min", "max");
            default -> dice.pick("min", "max");
        };
        if (function.equals("count") && dice.percent(60)) {
            argument = rows.anySort();
        }
        boolean average = sort == Sort.DECIMAL && dice.percent(25);
        Sql operand = function.equals("count") && dice.percent(40)
                ? Sql.of(Sort.OTHER, "*")
                : Sql.of(
                        Sort.OTHER,
                        mayBeDistinct && dice.percent(20) ? "DISTINCT $" : "$",
                        rows.value(argument, dice.below(2)));
        Sql filter =
                dice.percent(15) ? Sql.of(Sort.OPTIONAL, " FILTER (WHERE $)", rows.value(Sort.BOOLEAN, 1)) : NOTHING;
        Sql call = Sql.of(sort, (average && mayBeDistinct ? "avg" : function) + "($)$", operand, filter);
        return mayBeDistinct
                ? Sql.of(sort, sort == Sort.INTEGER ? "CAST($ AS bigint)" : average ? "round($, 4)" : "$", call)
                : call;
    }

    private Sql window(Sort sort, Source source) {
        Expressions rows = over(source.fields(), List.of());
        String partition =
                dice.percent(55) ? "PARTITION BY " + dice.pick(source.fields()).name() + " " : "";
        List<Field> numbers = source.fields().stream()
                .filter(field -> field.sort() == Sort.INTEGER || field.sort() == Sort.DECIMAL)
                .toList();
        String order = "ORDER BY "
                + dice.pick(numbers.isEmpty() ? source.fields() : numbers).name() + direction();
        boolean total = source.ids() != null && dice.percent(50);
        String unit = total ? "ROWS" : numbers.isEmpty() ? "GROUPS" : dice.pick("RANGE", "GROUPS");
        String frame = dice.percent(35)
                ? ""
                : " " + unit + " BETWEEN "
                        + dice.pick(
                                "UNBOUNDED PRECEDING AND CURRENT ROW",
                                "1 PRECEDING AND 1 FOLLOWING",
                                "2 PRECEDING AND 1 PRECEDING",
                                "CURRENT ROW AND UNBOUNDED FOLLOWING",
                                "1 FOLLOWING AND 3 FOLLOWING",
                                "UNBOUNDED PRECEDING AND 0 PRECEDING")
                        + dice.pick("", "", "", " EXCLUDE CURRENT ROW", " EXCLUDE GROUP", " EXCLUDE TIES");
        Sql call;
        if (total && dice.percent(50)) {
            call = rows.filled(
                    sort,
                    dice.pick(
                            "lag($X)",
                            "lead($X, 2)",
                            "lag($X, 1, $X)",
                            "first_value($X)",
                            "last_value($X)",
                            "nth_value($X, 2)"),
                    sort,
                    0);
        } else if (sort == Sort.INTEGER && dice.percent(40)) {
            call = Sql.of(sort, total ? dice.pick("row_number()", "ntile(3)") : dice.pick("rank()", "dense_rank()"));
        } else {
            call = aggregate(sort, rows, false);
        }
        String ids = total ? ", " + String.join(", ", source.ids()) : "";
        String windowed = "$ OVER (" + partition + order + ids + frame + ")";
        return Sql.of(sort, sort == Sort.INTEGER ? "CAST(" + windowed + " AS bigint)" : windowed, call);
    }

    private Source from(List<Field> outer, int joins) {
        if (joins == 0) {
            return table(outer, "");
        }
        int rightJoins = dice.percent(25) ? dice.below(joins) : 0;
        Source left = from(outer, joins - 1 - rightJoins);
        String kind = dice.pick("JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN");
        boolean lateral = rightJoins == 0 && mayNest() && !kind.matches("(RIGHT|FULL).*") && dice.percent(12);
        Source right = lateral ? table(both(left.fields(), outer), "LATERAL ") : from(outer, rightJoins);
        List<Field> fields = both(left.fields(), right.fields());
        Expressions side = over(right.fields(), List.of());
        // PostgreSQL needs an equality for a full join.
        Sql condition = kind.equals("FULL JOIN")
                ? Sql.of(Sort.OTHER, "$ = $", side.column(Sort.INTEGER), side.columnOf(left.fields(), Sort.INTEGER))
                : side.link(left.fields());
        if (dice.percent(30)) {
            String connective = kind.equals("FULL JOIN") ? "AND" : dice.pick("AND", "OR");
            condition = Sql.of(
                    Sort.BOOLEAN,
                    "$ " + connective + " $",
                    condition,
                    over(fields, outer).value(Sort.BOOLEAN, 2));
        }
        List<String> ids = left.ids() == null || right.ids() == null ? null : both(left.ids(), right.ids());
        return new Source(
                Sql.of(Sort.FROM, "($ " + kind + " $ ON $)", left.sql(), right.sql(), condition), fields, ids);
    }

    private Source table(List<Field> outer, String lateral) {
        String alias = "r" + aliases++;
        if (lateral.isEmpty() && !(mayNest() && dice.percent(15))) {
            List<Field> fields = Tables.COLUMNS.stream()
                    .map(column -> new Field(alias + "." + column.name(), column.sort()))
                    .toList();
            return new Source(Sql.of(Sort.FROM, "t" + tableNumber() + " " + alias), fields, List.of(alias + ".id"));
        }
        List<Sort> sorts = both(List.of(Sort.INTEGER), sorts(1 + dice.below(2)));
        List<Field> fields = IntStream.range(0, sorts.size())
                .mapToObj(i -> new Field(alias + ".c" + i, sorts.get(i)))
                .toList();
        String template = dice.percent(85)
                ? "($) "
                : dice.pick("(WITH w AS MATERIALIZED ($) TABLE w) ", "(WITH w AS ($) TABLE w UNION TABLE w) ");
        return new Source(Sql.of(Sort.FROM, lateral + template + alias, query(sorts, outer)), fields, null);
    }

    private int tableNumber() {
        if (!large) {
            return dice.below(Tables.COUNT);
        }
        boolean takesLarge = !hasReadLarge && dice.percent(70);
        hasReadLarge |= takesLarge;
        return takesLarge ? 0 : 1 + dice.below(Tables.COUNT - 1);
    }

    private static <T> List<T> both(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
