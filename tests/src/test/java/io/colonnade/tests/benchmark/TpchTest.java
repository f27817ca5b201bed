package io.colonnade.tests.benchmark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class TpchTest {
    private static TpchData data;
    private static Connection colonnade;
    private static Connection duckDb;

    @BeforeAll
    static void load(@TempDir Path folder) throws Exception {
        data = new TpchData(0.01, folder);
        colonnade = DriverManager.getConnection("jdbc:colonnade:mem:;files=" + data.folder());
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        data.load(colonnade, false, false);
        data.load(duckDb, false, false);
    }

    @AfterAll
    static void close() throws SQLException {
        colonnade.close();
        duckDb.close();
    }

    @TestFactory
    Stream<DynamicTest> everyQueryGivesTheAnswerOfDuckDb() throws IOException {
        return data.queries().stream()
                .map(query -> DynamicTest.dynamicTest("query " + query.name(), () -> {
                    List<List<Object>> expected = query.answer(duckDb);
                    assertFalse(expected.isEmpty());
                    assertEquals(Optional.empty(), query.difference(query.answer(colonnade), expected));
                }));
    }
}
