package io.colonnade.planner.types;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.planner.types.time.Interval;
import io.colonnade.planner.types.time.Interval.Field;
import io.colonnade.planner.types.time.TimeField;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads an interval in PostgreSQL's own form, the SQL standard's, or that of ISO 8601. */
final class IntervalReader {
    private static final int LONGEST_TEXT = 256;

    private final String original;
    private final String text;
    private final @Nullable Field first;
    private final Field last;
    private final Set<TimeField> seen = EnumSet.noneOf(TimeField.class);
    private int at;
    private long months;
    private long days;
    private long micros;

    IntervalReader(String original, @Nullable Field first, Field last) {
        this.original = original;
        this.text = original.trim().toLowerCase(Locale.ROOT);
        this.first = first;
        this.last = last;
    }

    Interval read() {
        require(text.length() <= LONGEST_TEXT);
        try {
            boolean ago = false;
            if (take("p")) {
                readIso();
            } else {
                take("@");
                while (at < text.length() && !ago) {
                    readPart();
                    ago = take("ago");
                }
            }
            require(!seen.isEmpty() && at == text.length());
            Interval span = new Interval(Math.toIntExact(months), Math.toIntExact(days), micros);
            return ago ? span.negated() : span;
        } catch (ArithmeticException e) {
            throw outOfRange();
        }
    }

    private void readIso() {
        boolean clock = false;
        while (at < text.length()) {
            clock |= take("t");
            BigDecimal amount = number();
            require(at < text.length());
            String unit = String.valueOf(text.charAt(at++));
            add(amount, unit.equals("m") && !clock ? TimeField.MONTH : TimeField.find(unit));
        }
    }

    private void readPart() {
        boolean negative = text.startsWith("-", at);
        BigDecimal amount = number();
        if (text.startsWith(":", at)) {
            readClock(amount, negative);
        } else if (text.startsWith("-", at)) {
            at++;
            add(amount, TimeField.YEAR);
            add(below(12, negative), TimeField.MONTH);
        } else {
            skipBlanks();
            int start = at;
            while (at < text.length() && Character.isLetter(text.charAt(at)) && !text.startsWith("ago", at)) {
                at++;
            }
            add(amount, at > start ? TimeField.find(text.substring(start, at)) : impliedUnit());
        }
        take(",");
    }
    /** A bare number is days before a clock time, and otherwise the type's last field. */
    private TimeField impliedUnit() {
        String rest = text.substring(at);
        if (rest.isEmpty() || rest.equals("ago")) {
            return TimeField.valueOf(last.name());
        }
        require(rest.indexOf(':') >= 0 || rest.indexOf('h') >= 0 || last == Field.HOUR);
        return TimeField.DAY;
    }

    private void readClock(BigDecimal leading, boolean negative) {
        at++;
        BigDecimal second = below(60, negative);
        boolean three = take(":");
        boolean fromMinutes = !three && (second.scale() > 0 || (first == Field.MINUTE && last == Field.SECOND));
        add(fromMinutes ? BigDecimal.ZERO : leading, TimeField.HOUR);
        add(fromMinutes ? leading : second, TimeField.MINUTE);
        add(three ? below(61, negative) : fromMinutes ? second : BigDecimal.ZERO, TimeField.SECOND);
    }

    private BigDecimal below(int limit, boolean negative) {
        BigDecimal amount = number();
        if (amount.signum() < 0 || amount.compareTo(BigDecimal.valueOf(limit)) >= 0) {
            throw outOfRange();
        }
        return negative ? amount.negate() : amount;
    }

    private BigDecimal number() {
        boolean negative = take("-");
        if (!negative) {
            take("+");
        }
        int start = at;
        while (at < text.length() && (text.charAt(at) == '.' || Character.isDigit(text.charAt(at)))) {
            at++;
        }
        String digits = text.substring(start, at);
        require(NumericType.isDecimal(digits));
        return negative ? new BigDecimal(digits).negate() : new BigDecimal(digits);
    }

    private void add(BigDecimal amount, @Nullable TimeField unit) {
        if (unit == null || unit == TimeField.QUARTER || !unit.isAtMost(TimeField.MILLENNIUM) || !seen.add(unit)) {
            throw malformed();
        }
        if (unit.isAtMost(TimeField.HOUR)) {
            micros = Math.addExact(micros, times(amount, unit.micros()));
        } else if (unit.isAtMost(TimeField.WEEK)) {
            addDays(amount.multiply(BigDecimal.valueOf(unit.micros() / DateTimes.DAY)));
        } else if (unit == TimeField.MONTH) {
            months = Math.addExact(months, amount.toBigInteger().longValueExact());
            addDays(amount.remainder(BigDecimal.ONE).multiply(BigDecimal.valueOf(Interval.DAYS_PER_MONTH)));
        } else {
            months = Math.addExact(months, times(amount, unit.months()));
        }
    }

    private void addDays(BigDecimal amount) {
        days = Math.addExact(days, amount.toBigInteger().longValueExact());
        micros = Math.addExact(micros, times(amount.remainder(BigDecimal.ONE), DateTimes.DAY));
    }

    private static long times(BigDecimal amount, long factor) {
        return amount.multiply(BigDecimal.valueOf(factor))
                .setScale(0, RoundingMode.HALF_EVEN)
                .longValueExact();
    }
    /** Passes over the word and the blanks around it, if it comes next. */
    private boolean take(String word) {
        skipBlanks();
        boolean found = text.startsWith(word, at);
        at += found ? word.length() : 0;
        skipBlanks();
        return found;
    }

    private void skipBlanks() {
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
    }

    private void require(boolean wellFormed) {
        if (!wellFormed) {
            throw malformed();
        }
    }

    private SqlError malformed() {
        return new SqlError(
                SqlState.INVALID_DATETIME_FORMAT, "invalid input syntax for type interval: \"" + original + "\"");
    }

    private SqlError outOfRange() {
        return new SqlError(
                SqlState.INTERVAL_FIELD_OVERFLOW, "interval field value out of range: \"" + original + "\"");
    }
}
