package io.colonnade.planner.functions.time;

import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.planner.types.time.Interval;
import io.colonnade.planner.types.time.TimeField;
import java.time.LocalDate;
import java.time.ZoneId;

/** Cuts a timestamp or interval down to a whole unit. */
final class Truncation {
    private final TimeField unit;

    Truncation(String name, SqlType type) {
        unit = Extraction.fieldNamed(name, type);
        if (!unit.isAtMost(TimeField.MILLENNIUM) || (unit == TimeField.WEEK && type.id() == TypeId.INTERVAL)) {
            throw Extraction.unsupported(name, type);
        }
    }

    long of(long timestamp) {
        if (!DateTimes.isFinite(timestamp)) {
            return timestamp;
        }
        if (unit.isAtMost(TimeField.DAY)) {
            return timestamp - Math.floorMod(timestamp, unit.micros());
        }
        long day = DateTimes.dayOf(timestamp);
        if (unit == TimeField.WEEK) {
            return DateTimes.startOf(day - Math.floorMod(day + 3, 7));
        }
        if (unit == TimeField.MONTH) {
            return DateTimes.startOf(day + 1 - DateTimes.dayOfMonth(day));
        } else if (unit == TimeField.YEAR) {
            return DateTimes.startOf(day + 1 - LocalDate.ofEpochDay(day).getDayOfYear());
        }
        // Centuries and millennia begin with a year 1, decades with a year 0.
        long month = DateTimes.yearOf(day) * 12 + DateTimes.monthOf(day) - 1;
        month -= Math.floorMod(month - (unit.isAtMost(TimeField.DECADE) ? 0 : 12), unit.months());
        return DateTimes.startOf(DateTimes.day(Math.floorDiv(month, 12), Math.floorMod(month, 12) + 1L, 1));
    }

    long of(long instant, ZoneId zone) {
        long local = DateTimes.toLocal(instant, zone);
        return unit.isAtMost(TimeField.HOUR) ? instant - (local - of(local)) : DateTimes.toInstant(of(local), zone);
    }

    Interval of(Interval span) {
        if (unit.isAtMost(TimeField.HOUR)) {
            return new Interval(span.months(), span.days(), span.micros() - span.micros() % unit.micros());
        }
        return unit == TimeField.DAY
                ? new Interval(span.months(), span.days(), 0)
                : new Interval(span.months() - span.months() % unit.months(), 0, 0);
    }
}
