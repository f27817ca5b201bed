package io.colonnade.planner.types;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.colonnade.planner.types.time.DateTimes;
import java.time.LocalDate;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DateTimesTest {
    @Test
    void theCalendarAgreesWithJavas() {
        LongStream.concat(
                        LongStream.range(-150_000, 150_000),
                        new Random(1).longs(50_000, DateTimes.FIRST_DAY, 2_145_042_906L))
                .forEach(day -> assertEquals(
                        LocalDate.ofEpochDay(day),
                        LocalDate.of((int) DateTimes.yearOf(day), DateTimes.monthOf(day), DateTimes.dayOfMonth(day))));
    }
}
