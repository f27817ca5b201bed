package io.colonnade.tests.functions;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.colonnade.planner.functions.Declarations.Entry;
import io.colonnade.planner.functions.Declarations.Form;
import io.colonnade.planner.functions.Overload;
import io.colonnade.planner.functions.registry.Functions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps docs/functions.md true to the declarations. {@code -Dreference.write=true} writes it anew. */
class ReferenceTest {
    private static final String INTRODUCTION = """
            # Functions and operators

            These follow PostgreSQL 15, whose manual has the details. Square brackets mark arguments that may be left out.
            Comparisons, `CASE`, `COALESCE`, `NULLIF` and the window functions are part of [the SQL dialect](sql.md).

            This page is generated from the declarations in `planner/functions`. After changing one, run
            `mvn verify -Dtest=ReferenceTest -Dsurefire.failIfNoSpecifiedTests=false -Dreference.write=true`.
            """;

    @Test
    void thePageIsCurrent() throws IOException {
        Path page = Path.of(Files.exists(Path.of("docs")) ? "docs" : "../docs", "functions.md");
        if (Boolean.getBoolean("reference.write")) {
            Files.writeString(page, page());
        }
        assertEquals(
                page().lines().toList(), Files.readAllLines(page), "The page's introduction says how to renew it.");
    }

    @Test
    void noNameIsDeclaredTwice() {
        Set<String> seen = new HashSet<>();
        assertEquals(
                List.of(),
                Functions.all().values().stream()
                        .flatMap(List::stream)
                        .flatMap(entry -> Stream.of(entry.name().split(" ")))
                        .filter(name -> !seen.add(name))
                        .toList());
    }

    private static String page() {
        StringBuilder page = new StringBuilder(INTRODUCTION);
        Functions.all().forEach((title, entries) -> {
            page.append("\n## ").append(title).append("\n\n| Name | What it gives | Signatures |\n|---|---|---|\n");
            entries.forEach(entry -> page.append(row(entry)));
        });
        return page.toString();
    }

    private static String row(Entry entry) {
        String note =
                entry.form() == Form.ORDERED_SET ? " The last argument goes in `WITHIN GROUP (ORDER BY ...)`." : "";
        return Stream.of(
                        "`" + entry.name().replace(" ", "`, `") + "`",
                        entry.description() + note,
                        entry.overloads().stream().map(Overload::signature).collect(Collectors.joining("<br>")))
                .map(cell -> cell.replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}
