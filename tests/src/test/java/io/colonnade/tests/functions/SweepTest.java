package io.colonnade.tests.functions;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.planner.functions.Declarations.Entry;
import io.colonnade.planner.functions.Declarations.Form;
import io.colonnade.planner.functions.Overload;
import io.colonnade.planner.functions.Volatility;
import io.colonnade.planner.functions.registry.Functions;
import io.colonnade.planner.types.Polymorphic;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.TimeField;
import io.colonnade.tests.referee.Answer;
import io.colonnade.tests.referee.Postgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Calls every declared overload, cast and operator on sample values, and expects PostgreSQL's text, type and error.
 * {@code -Dsweep.calls=N} tries more combinations of each.
 */
class SweepTest {
    private static final int CALLS = Integer.getInteger("sweep.calls", 6);
    private static final int MOST_ARGUMENTS = 7;

    /** Syntax and not a call, or an answer that belongs to the session. */
    private static final Pattern UNCOMPARED = Pattern.compile(
            ".*\\b(now|current_.*|local.*|statement_timestamp|version|pg_.*|extract|to_regclass|.*_description|factorial)\\b.*");

    /** The C library and Java may differ in the last digit of these. */
    private static final Pattern INEXACT = Pattern.compile(
            "SELECT (a?(sin|cos|tan|cot)[h2]?|exp|ln|log|power|cbrt|var|stddev|corr|covar|regr|percentile_cont).*");

    /** PostgreSQL 15 lets the seconds of an interval wrap around, and fails on squares that a mean does not need. */
    private static final Pattern FAULTS_OF_POSTGRES =
            Pattern.compile("SELECT (make_interval.*1e15|(make_interval|avg).*1e300).*");

    private static Connection postgres;
    private static Connection colonnade;
    private final Random random = new Random(15);
    private final List<String> differences = new ArrayList<>();
    private int compared;

    @BeforeAll
    static void connect() throws SQLException {
        Postgres.assumeAvailable();
        postgres = Postgres.newDatabase();
        colonnade = DriverManager.getConnection("jdbc:colonnade:mem:");
        for (Connection connection : List.of(postgres, colonnade)) {
            Answer.of(connection, "SET TIME ZONE 'Europe/Berlin'; CREATE TYPE mood AS ENUM ('sad', 'glad')")
                    .orThrow();
        }
    }

    @AfterEach
    void noneDiffered() {
        assertTrue(compared > 100);
        assertEquals("", String.join("\n", differences));
    }

    @Test
    void functionsAndOperators() {
        for (Entry entry :
                Functions.all().values().stream().flatMap(List::stream).toList()) {
            for (Overload overload :
                    UNCOMPARED.matcher(entry.name()).matches() ? List.<Overload>of() : entry.overloads()) {
                for (int count = 0; count <= MOST_ARGUMENTS && overload.volatility() != Volatility.VOLATILE; count++) {
                    if (overload.accepts(count) && (count < 5 || !overload.accepts(MOST_ARGUMENTS + 1))) {
                        sweep(entry, overload, count);
                    }
                }
            }
        }
    }

    @Test
    void casts() {
        List<String> targets = new ArrayList<>(List.of(
                "numeric(6,2)",
                "numeric(3,-1)",
                "varchar(3)",
                "char(4)",
                "timestamp(0)",
                "time(1)",
                "interval day to minute",
                "integer[]",
                "text[]"));
        comparedTypes().forEach(type -> targets.add(type.catalogName()));
        for (SqlType from : comparedTypes()) {
            for (String to : from == Types.OID ? List.of("text", "bigint") : targets) {
                for (int i = 0; i < CALLS / 3; i++) {
                    compareCall(arguments -> "(" + arguments.get(0) + ")::" + to, List.of(sample(from)));
                }
            }
        }
    }

    @Test
    void operatorsOnEveryPairOfTypes() {
        for (SqlType left : comparedTypes()) {
            for (SqlType right : comparedTypes()) {
                for (String form : List.of(
                        "%s + %s", "%s - %s", "%s * %s", "%s / %s", "%s || %s", "%s <= %s", "coalesce(%s, %s)")) {
                    if (random.nextInt(12) < CALLS) {
                        compareCall(
                                arguments -> form.formatted(arguments.toArray()), List.of(sample(left), sample(right)));
                    }
                }
            }
        }
    }

    @Test
    void fields() {
        for (TimeField field : TimeField.values()) {
            for (SqlType type : List.of(Types.DATE, Types.TIME, Types.TIMESTAMP, Types.TIMESTAMPTZ, Types.INTERVAL)) {
                for (int i = 0; i < CALLS / 3; i++) {
                    compareCall(
                            arguments -> "extract(" + field + " FROM " + arguments.get(0) + ")", List.of(sample(type)));
                    compareCall(
                            arguments -> "date_trunc('" + field + "', " + arguments.get(0) + ")",
                            List.of(sample(type)));
                }
            }
        }
    }

    private static List<SqlType> comparedTypes() {
        return Types.builtIn().stream()
                .filter(type -> type != Types.REGCLASS && type != Types.OID)
                .toList();
    }

    private String sample(SqlType type) {
        List<String> samples = Samples.of(type);
        return samples.get(random.nextInt(samples.size()));
    }

    private List<String> samples(Overload overload, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> sample(overload.parameter(i)))
                .toList();
    }

    private void sweep(Entry entry, Overload overload, int count) {
        String name = entry.name().split(" ", -1)[0];
        // A seed of its own keeps an overload's samples the same when other functions are added.
        random.setSeed((name + overload.signature() + count).hashCode());
        for (int i = 0; i < (count == 0 ? 1 : CALLS); i++) {
            List<String> arguments = samples(overload, count);

            if (entry.form() == Form.SCALAR && count > 0) {
                compareCall(given -> call(name, given), arguments);
            } else if (entry.form() == Form.SCALAR || entry.form() == Form.TABLE) {
                compare("SELECT " + call(name, arguments) + " LIMIT 20");
            } else if (count > 0) {
                compare(aggregation(entry, name, overload, arguments));
            }
        }
    }

    private String aggregation(Entry entry, String name, Overload overload, List<String> first) {
        int count = first.size();
        boolean uniform = IntStream.range(0, count).anyMatch(i -> overload.parameter(i) == Polymorphic.ANY);
        String rows = IntStream.range(0, 3)
                .mapToObj(i -> "(" + String.join(", ", uniform ? first : samples(overload, count)) + ")")
                .collect(Collectors.joining(", "));
        String call = entry.form() == Form.ORDERED_SET
                ? name + "(" + (count == 1 ? "" : first.get(0)) + ") WITHIN GROUP (ORDER BY column" + count + ")"
                : name + (count == 1 ? "(column1)" : "(column1, column2)");
        return "SELECT " + call + " FROM (VALUES " + rows + ") v";
    }

    private static String call(String name, List<String> arguments) {
        if (Character.isLetter(name.charAt(0))) {
            return name + "(" + String.join(", ", arguments) + ")";
        }
        return (arguments.size() == 2 ? arguments.get(0) : "") + " " + name.replace("?", "??") + " "
                + arguments.get(arguments.size() - 1);
    }
    /** The first argument is a constant once, and once a column, which takes other kernels. */
    private void compareCall(Function<List<String>, String> expression, List<String> arguments) {
        List<String> withColumn = new ArrayList<>(arguments);
        withColumn.set(0, "x");
        compare(
                "SELECT " + expression.apply(arguments),
                "SELECT " + expression.apply(withColumn) + " FROM (VALUES (" + arguments.get(0) + "), ("
                        + arguments.get(0) + ")) v (x) LIMIT 1");
    }

    private void compare(String... equivalents) {
        if (FAULTS_OF_POSTGRES.matcher(equivalents[0]).matches()) {
            return;
        }
        boolean exact = !INEXACT.matcher(equivalents[0]).matches();
        String expected = outcome(postgres, equivalents[0], exact);
        for (String sql : equivalents) {
            String actual = outcome(colonnade, sql, exact);
            compared++;
            // PostgreSQL hands an infinite time back before it checks the other arguments.
            boolean stricter = actual.startsWith("22") && expected.endsWith("infinity]");
            if (!actual.equals(expected) && !actual.equals("0A000") && !stricter) {
                differences.add(sql + "  GIVES " + actual + "  NOT " + expected);
                return;
            }
        }
    }

    private static String outcome(Connection connection, String sql, boolean exact) {
        Answer answer = Answer.of(
                connection, sql.replace("position(", "pg_catalog.position(").replace("_pg_catalog.", "_"), true);
        if (answer.failed()) {
            return answer.state();
        }
        String type = answer.heading().substring(answer.heading().lastIndexOf(':') + 1);
        return type + " "
                + (exact || !type.equals("float8")
                        ? answer.rows()
                        : answer.rows().stream()
                                .map(row -> row.equals("NULL") ? row : "%.11e".formatted(Double.valueOf(row)))
                                .toList());
    }
}
