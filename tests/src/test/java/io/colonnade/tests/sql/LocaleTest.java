package io.colonnade.tests.sql;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.colonnade.tests.limits.OwnJvm;
import io.colonnade.tests.referee.Configuration;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import org.junit.jupiter.api.Test;

/** The scripts give the same answers, and print nothing, whatever the host's locale and charset. */
class LocaleTest {
    @Test
    void turkishCaseArabicDigitsAndEbcdicChangeNothing() throws IOException, InterruptedException {
        assertEquals(
                "",
                OwnJvm.run(
                        LocaleTest.class,
                        "-Duser.language=tr",
                        "-Duser.country=TR",
                        "-Duser.extensions=u-nu-arab",
                        "-Dfile.encoding=IBM1026",
                        "-XX:TieredStopAtLevel=1"));
    }

    public static void main(String[] arguments) throws Exception {
        for (Script script :
                Script.in(Path.of(LocaleTest.class.getResource("/sql").toURI()))) {
            if (!script.file().endsWith("large_inputs.slt")) {
                try (Connection database = Configuration.DEFAULTS.newDatabase()) {
                    System.out.writeBytes(String.join("\n\n", script.differences(database, false))
                            .getBytes(StandardCharsets.UTF_8));
                }
            }
        }
        System.out.flush();
    }
}
