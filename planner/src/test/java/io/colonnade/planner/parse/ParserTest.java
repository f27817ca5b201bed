package io.colonnade.planner.parse;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.syntax.Change;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.ParsedStatement;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.syntax.SchemaCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ParserTest {
    private static ParsedStatement only(String sql) {
        List<ParsedStatement> statements = Parser.parse(sql);
        assertEquals(1, statements.size());
        return statements.get(0);
    }

    private static SqlError failure(String sql) {
        return assertThrows(SqlError.class, () -> Parser.parse(sql));
    }

    @Test
    void textsThatDifferInLiteralsShareATree() {
        ParsedStatement first = only("select a from t where b = 1 and c = 'x'");
        ParsedStatement second = only("select a from t where b = 2.50 and c = 'it''s'");
        assertSame(first.command(), second.command());
        assertEquals("2.50", second.literals().text(0));
        assertEquals("it's", second.literals().text(1));
    }

    @Test
    void aLiteralThatIsPartOfTheTreeIsNotShared() {
        assertNotEquals(
                only("select a::varchar(3)").command(),
                only("select a::varchar(4)").command());
        assertNotEquals(only("set x = 'a'").command(), only("set x = 'b'").command());
    }

    @Test
    void blankLinesDoNotEndAStatement() {
        assertNotNull(
                ((Change.Delete) only("\n\n\nDELETE FROM t\n\n\nWHERE a = 1").command()).where());
        assertEquals(only("select 4 / 2").command(), only("select 4\n/\n2").command());
        assertEquals(
                only("select 4 go from t").command(),
                only("select 4\ngo\nfrom t").command());
    }

    @Test
    void scriptsSplitOnlyAtSemicolonsOutsideQuotesAndComments() {
        String script = ";select ';' /* ; /* ; */ ; */ ;; -- ;\n select $a$;$a$, \";\n\"; ";
        assertEquals(List.of("select ';'", "select $a$;$a$, \";\n\""), Parser.split(script));
        assertEquals(2, Parser.parse(script).size());
        assertEquals(List.of("select 1", "select 'open; x"), Parser.split("select 1; select 'open; x"));
    }

    @Test
    void errorsPointIntoTheWholeScript() {
        assertEquals(10, failure("SELECT 1; garbage").position());
        assertEquals(24, failure("select a from t where a where b").position());
        assertEquals("syntax error at end of input", failure("select 1 +").getMessage());
        assertEquals(18, Parser.parse("select 1; select  a").get(1).offsetOf(1));
    }

    @Test
    void aQuestionMarkIsAParameterOnlyWhereAValueBelongs() {
        assertEquals(2, only("select ?||'a', j ? 'k', j ?? 'k', j ?| ? -- ?").parameterCount());
        assertEquals(3, only("select $3, $1").parameterCount());
        assertEquals(SqlState.SYNTAX_ERROR, failure("select ? 1").state());
    }

    @Test
    void jdbcEscapesAreTheSqlTheyStandFor() {
        assertEquals(
                only("select date '2020-01-01' from a left join b on c like d escape '!' limit 1")
                        .command(),
                only("select {d '2020-01-01'} from {oj a left join b on c like d {escape '!'}} {limit 1}")
                        .command());
    }

    @Test
    void aDefinitionKeepsItsText() {
        ParsedStatement view = only("create view v as  select 1 + 2 -- sum");
        assertEquals(
                "select 1 + 2",
                view.keep(((SchemaCommand.CreateView) view.command()).query()).text());
    }

    @Test
    void deepNestingIsRefusedAndLongChainsAreNot() {
        for (String open : List.of("(", "f(", "(select ", "not ", "case when ", "(values (")) {
            assertEquals(
                    SqlState.STATEMENT_TOO_COMPLEX,
                    failure("select " + open.repeat(50_000) + "1").state(),
                    open);
        }
        Query.Select select = (Query.Select)
                ((Query) only("select a" + " and f(a)".repeat(10_000)).command()).body();
        assertEquals(
                10_001,
                ((Expression.And) select.items().get(0).expression()).operands().size());
    }

    /** JSqlParser is reached with token sequences that no one planned for; none may get past it as another failure. */
    @Test
    void damagedStatementsFailWithSqlErrors() {
        String[] words = """
                with w ( a ) as ( select 1 ) select distinct a , count ( * ) over ( order by b ) , case when a then 1 end x \
                from t join ( u left join v using ( a ) ) on a in ( select 1 ) , f ( 1 ) g where not a between 1 and - 2 \
                group by a having a :: int is null union all values ( 1 ) order by 1 desc limit 1""".split(" ", -1);
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 2000; round++) {
            List<String> damaged = new ArrayList<>(List.of(words));
            damaged.remove(random.nextInt(damaged.size()));
            damaged.add(
                    random.nextInt(damaged.size()), random.nextBoolean() ? "" : words[random.nextInt(words.length)]);
            try {
                Parser.parse(String.join(" ", damaged));
            } catch (SqlError e) {
                refused++;
            }
        }
        assertTrue(refused > 1000);
    }
}
