package io.colonnade.tests.writes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.tests.referee.Answer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class DatabasesTest {
    private static String refusal(String url) {
        return assertThrows(SQLException.class, () -> DriverManager.getConnection(url))
                .getSQLState();
    }

    @Test
    void aForkHasTheCommittedStateAndGoesItsOwnWay() throws SQLException {
        String name = Sql.newName();
        try (Connection seed = Sql.connect(name)) {
            Sql.run(
                    seed,
                    "SET colonnade.segment_rows = 100; CREATE TABLE t (id serial PRIMARY KEY, s text UNIQUE);"
                            + "INSERT INTO t (s) SELECT 's' || i FROM generate_series(1, 250) AS g (i); CREATE TEMP TABLE mine (a int)");
            Sql.run(
                    seed,
                    "BEGIN; DELETE FROM t WHERE id = 1; UPDATE t SET s = 'open' WHERE id = 2; CREATE TABLE unborn (a int); CREATE INDEX ON t (s, id)");
            try (Connection fork = Sql.connect(Sql.newName() + ";from=" + name)) {
                Sql.run(seed, "COMMIT; DELETE FROM t WHERE id > 100");
                assertEquals("s1 s2", Sql.ask(fork, "SELECT s FROM t WHERE id < 3 ORDER BY id"));
                assertEquals("42P01", Sql.ask(fork, "SELECT * FROM unborn"));
                assertEquals("42P01", Sql.ask(fork, "SELECT * FROM mine"));
                assertEquals("251", Sql.ask(fork, "INSERT INTO t (s) VALUES ('open') RETURNING id"));
                assertEquals("23505", Sql.ask(fork, "INSERT INTO t (s) VALUES ('s200')"));
                Sql.run(fork, "UPDATE t SET s = s || '!'; ALTER TABLE t ADD n int");
                assertEquals("251", Sql.ask(fork, "SELECT count(*) FROM t WHERE s LIKE '%!'"));
                assertEquals("251,s200", Sql.ask(seed, "INSERT INTO t (s) VALUES ('s200') RETURNING *"));
                assertEquals("100", Sql.ask(seed, "SELECT count(*) FROM t WHERE s NOT LIKE '%!'"));
            }
        }
    }

    @Test
    void laterConnectionsAttachToAFork() throws SQLException {
        String name = Sql.newName();
        String fork = Sql.newName() + ";from=" + name;
        assertEquals("3D000", refusal("jdbc:colonnade:mem:" + fork));
        try (Connection seed = Sql.connect(name)) {
            Sql.run(seed, "CREATE TABLE t AS SELECT 1 AS n");
            try (Connection first = Sql.connect(fork);
                    Connection second = Sql.connect(fork)) {
                Sql.run(first, "UPDATE t SET n = 2");
                assertEquals("2", Sql.ask(second, "SELECT n FROM t"));
            }
            try (Connection afresh = Sql.connect(fork)) {
                assertEquals("1", Sql.ask(afresh, "SELECT n FROM t"));
            }
        }
    }

    @Test
    void aNamedDatabaseLivesUntilItIsDropped() throws SQLException {
        String name = Sql.newName();
        try (Connection other = Sql.connect("")) {
            try (Connection first = DriverManager.getConnection("jdbc:colonnade:mem:" + name)) {
                Sql.run(first, "CREATE TABLE t (n int)");
                assertEquals("55006", Sql.ask(other, "DROP DATABASE " + name));
            }
            try (Connection reader = DriverManager.getConnection("jdbc:colonnade:mem:" + name + ";readonly")) {
                assertEquals("0", Sql.ask(reader, "SELECT count(*) FROM t"));
                for (String change : List.of(
                        "DELETE FROM t", "DROP TABLE t", "TRUNCATE t", "SET TRANSACTION READ WRITE; DELETE FROM t")) {
                    assertEquals("25006", Sql.ask(reader, change));
                }
            }
            assertEquals("", Sql.ask(other, "DROP DATABASE " + name));
            assertEquals("3D000", Sql.ask(other, "DROP DATABASE " + name));
            assertTrue(Answer.of(other, "SELECT * FROM t").message().contains("private to this connection"));
        }
    }

    @Test
    void temporaryTablesArePrivateAndGoWithTheirConnection() throws SQLException {
        String name = Sql.newName();
        try (Connection other = Sql.connect(name)) {
            Sql.run(other, "CREATE TABLE t AS SELECT 1 AS n");
            try (Connection owner = Sql.connect(name)) {
                Sql.run(owner, "CREATE TEMP VIEW v AS SELECT n FROM t; CREATE TEMP TABLE t AS SELECT 2 AS n");
                assertEquals("2,1", Sql.ask(owner, "SELECT * FROM t, v"));
                assertEquals("1", Sql.ask(other, "SELECT n FROM t"));
            }
            assertEquals("", Sql.ask(other, "DROP TABLE t"));
        }
    }

    @Test
    void badUrlsAreRefused() {
        for (String rest : List.of(
                "mem:a;kep=false",
                "mem:a;keep=no",
                "mem:a;threads=0",
                "mem:a;memory=lots",
                "mem:a;from",
                "mem:a?keep=false",
                "a")) {
            assertEquals("08001", refusal("jdbc:colonnade:" + rest), rest);
        }
        assertEquals("08001", refusal("jdbc:colonnade:file:"));
        assertEquals("08001", refusal("jdbc:colonnade:dir:a"));
    }
}
