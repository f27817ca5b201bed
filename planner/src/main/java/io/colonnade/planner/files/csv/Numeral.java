package io.colonnade.planner.files.csv;

import io.colonnade.planner.types.NumericType;

/** Reads a number as people write it, with either decimal mark and perhaps thousands in groups. It is reused. */
final class Numeral {
    private static final int GROUP = 3;
    private static final int LONGEST = 1000;

    /** Whether the last text was no number only for its leading zero or plus, as a postcode or telephone number is. */
    boolean isCode;
    /** The digits without their mark, if {@link #isShort}. */
    long unscaled;

    int wholeDigits;
    int scale;
    boolean grouped;
    /** Whether it has an exponent, or is NaN or infinite. */
    boolean scientific;

    boolean finite;

    private int leadingZeros;

    boolean read(byte[] text, int from, int to, char mark) {
        isCode = false;
        grouped = false;
        scientific = false;
        finite = true;
        if (from == to || to - from > LONGEST) {
            return false;
        }
        int start = text[from] == '-' || text[from] == '+' ? from + 1 : from;
        char separator = mark == '.' ? ',' : '.';
        long value = 0;
        int digits = 0;
        int run = 0;
        int at = start;
        for (; at < to; at++) {
            byte next = text[at];
            if (isDigit(next)) {
                value = 10 * value + (next - '0');
                digits++;
                run++;
            } else if (next == separator && (grouped ? run == GROUP : run > 0 && run <= GROUP && text[start] != '0')) {
                grouped = true;
                run = 0;
            } else {
                break;
            }
        }
        wholeDigits = digits;
        scale = 0;
        if (at + 1 < to && text[at] == mark && isDigit(text[at + 1])) {
            for (at++; at < to && isDigit(text[at]); at++) {
                value = 10 * value + (text[at] - '0');
                scale++;
            }
        }
        unscaled = text[from] == '-' ? -value : value;
        if (digits + scale == 0) {
            scientific = true;
            finite = false;
            return isSpecial(CsvText.raw(text, start, to));
        } else if ((grouped && run != GROUP) || (at < to && !readExponent(text, at, to))) {
            return false;
        }
        leadingZeros = 0;
        for (int i = start; i < at && (text[i] == '0' || text[i] == mark); i++) {
            leadingZeros += text[i] == '0' ? 1 : 0;
        }
        isCode = (digits > 1 && text[start] == '0') || (text[from] == '+' && scale == 0 && !scientific);
        return !isCode;
    }

    /** Whether {@link #unscaled} and {@link #scale} give the value. */
    boolean isShort() {
        return !scientific && wholeDigits + scale <= NumericType.LONG_DIGITS;
    }

    int significantDigits() {
        return finite ? wholeDigits + scale - leadingZeros : 0;
    }

    /** A number in PostgreSQL's spelling. */
    static String plain(String number, char mark) {
        return mark == '.' ? number.replace(",", "") : number.replace(".", "").replace(',', '.');
    }

    /** A bare 12E3 is as likely a code as a number, so an exponent needs a sign or a fraction before it. */
    private boolean readExponent(byte[] text, int from, int to) {
        if (from + 1 == to || (text[from] != 'e' && text[from] != 'E')) {
            return false;
        }
        boolean signed = text[from + 1] == '-' || text[from + 1] == '+';
        int start = from + (signed ? 2 : 1);
        for (int at = start; at < to; at++) {
            if (!isDigit(text[at])) {
                return false;
            }
        }
        scientific = true;
        return start < to && to - start <= GROUP && (signed || scale > 0);
    }

    private static boolean isSpecial(String word) {
        return word.equalsIgnoreCase("nan") || word.equalsIgnoreCase("inf") || word.equalsIgnoreCase("infinity");
    }

    private static boolean isDigit(byte next) {
        return next >= '0' && next <= '9';
    }
}
