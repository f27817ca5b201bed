package io.colonnade.planner.types;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.planner.types.time.TimeContext;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class UsualFormsTest {
    private static final TimeContext UTC = TimeContext.UTC;

    private static String mutated(String text, Random random) {
        StringBuilder changed =
                new StringBuilder(text.substring(0, text.length() - random.nextInt(Math.min(3, text.length()))));
        for (int changes = random.nextInt(3); changes > 0 && !changed.isEmpty(); changes--) {
            changed.setCharAt(random.nextInt(changed.length()), "0123456789.-+:Z é".charAt(random.nextInt(17)));
        }
        return changed.toString();
    }

    @Test
    void whatIsReadInPlaceIsWhatTheTypeWouldRead() {
        Random random = new Random(1);
        int read = 0;
        for (int round = 0; round < 50_000; round++) {
            int scale = random.nextInt(5);
            SqlType type = List.of(
                            Types.numeric(30, scale),
                            Types.NUMERIC,
                            Types.DOUBLE,
                            Types.DATE,
                            Types.TIMESTAMP,
                            Types.TIMESTAMPTZ)
                    .get(round % 6);
            long value = type.id().isNumber()
                    ? random.nextLong() >> random.nextInt(64)
                    : type == Types.DATE ? random.nextInt(-30_000, 90_000) : random.nextLong() >> 12;
            String text = mutated(
                    type.format(type.decode(value), UTC)
                            + (type == Types.TIMESTAMPTZ && random.nextBoolean() ? ":30" : ""),
                    random);
            byte[] bytes = ("7" + text + "7".repeat(random.nextInt(10))).getBytes(StandardCharsets.ISO_8859_1);
            long found = type == Types.DOUBLE
                    ? UsualForms.ofDouble(text)
                    : type == Types.NUMERIC
                            ? UsualForms.ofOwnScale(bytes, 1, 1 + text.length())
                            : type.id() == TypeId.NUMERIC
                                    ? UsualForms.decimal(bytes, 1, 1 + text.length(), scale)
                                    : UsualForms.moment(bytes, 1, 1 + text.length(), type);
            if (found != UsualForms.UNUSUAL) {
                assertEquals(type.encode(type.parse(text, UTC)), found, text);
                read++;
            }
        }
        assertTrue(read > 10_000);
    }
}
