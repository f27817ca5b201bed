package io.colonnade.planner.types.time;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** What the text of a date or time depends on. */
public interface TimeContext {
    /** For text that is read or written outside any session. */
    TimeContext UTC = new TimeContext() {
        @Override
        public ZoneId timeZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public long transactionTime() {
            return DateTimes.micros(Instant.now());
        }
    };

    ZoneId timeZone();
    /** When the transaction began, in microseconds from 1970. */
    long transactionTime();
}
