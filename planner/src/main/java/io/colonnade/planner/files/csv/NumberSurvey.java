package io.colonnade.planner.files.csv;

import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.math.BigInteger;

/** What a column's values say about its type, if they are read as numbers with one decimal mark. */
final class NumberSurvey {
    /** Room for larger numbers than those seen. */
    private static final int SPARE_DIGITS = 3;

    final char mark;
    /** False once a value has been no such number. */
    boolean possible = true;

    boolean sawFraction;
    boolean sawGroups;

    private final Numeral numeral = new Numeral();
    private int leastScale = Integer.MAX_VALUE;
    private int mostScale;
    private int wholeDigits;
    private int significantDigits;
    private boolean sawFinite;
    private boolean sawInfinite;
    private boolean scientific;
    private boolean wide;

    NumberSurvey(char mark) {
        this.mark = mark;
    }

    /** Returns whether the value is such a number. */
    boolean add(byte[] text, int from, int to) {
        if (!numeral.read(text, from, to, mark)) {
            possible = false;
            return false;
        }
        sawFinite |= numeral.finite;
        sawInfinite |= !numeral.finite;
        sawFraction |= numeral.scale > 0;
        sawGroups |= numeral.grouped;
        scientific |= numeral.scientific;
        leastScale = Math.min(leastScale, numeral.scale);
        mostScale = Math.max(mostScale, numeral.scale);
        wholeDigits = Math.max(wholeDigits, numeral.wholeDigits);
        significantDigits = Math.max(significantDigits, numeral.significantDigits());
        if (numeral.wholeDigits > NumericType.LONG_DIGITS && numeral.scale == 0 && !numeral.scientific) {
            wide |= new BigInteger(Numeral.plain(CsvText.raw(text, from, to), mark)).bitLength() >= Long.SIZE;
        }
        return true;
    }

    boolean sawMarks() {
        return sawFraction || sawGroups;
    }

    /** The type that keeps every value. Numbers are exact, unless they were evidently printed from doubles. */
    SqlType type() {
        boolean doubles =
                significantDigits <= SpelledField.DOUBLE_DIGITS && wholeDigits <= Types.DOUBLE.reliableDigits();
        if (!sawFinite || (sawInfinite && !doubles)) {
            return Types.TEXT;
        } else if (sawInfinite
                || (doubles && significantDigits > Types.DOUBLE.reliableDigits() && leastScale != mostScale)) {
            return Types.DOUBLE;
        } else if (scientific || wide || (sawFraction && leastScale != mostScale)) {
            return Types.NUMERIC;
        }
        if (!sawFraction) {
            return Types.BIGINT;
        }
        return wholeDigits + SPARE_DIGITS + mostScale <= NumericType.LONG_DIGITS
                ? Types.numeric(NumericType.LONG_DIGITS, mostScale)
                : Types.NUMERIC;
    }
}
