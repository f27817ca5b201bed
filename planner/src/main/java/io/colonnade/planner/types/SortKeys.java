package io.colonnade.planner.types;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;

/** Writes values as bytes whose unsigned order is the values' order, and of which none begins with another. */
final class SortKeys {
    private SortKeys() {}

    static void write(long number, ByteArrayOutputStream out) {
        for (int shift = 56; shift >= 0; shift -= 8) {
            out.write((int) ((number ^ Long.MIN_VALUE) >>> shift));
        }
    }

    static void write(byte[] bytes, ByteArrayOutputStream out) {
        for (byte next : bytes) {
            out.write(next);
            if (next == 0) {
                out.write(1);
            }
        }
        out.write(0);
        out.write(0);
    }
    /** Sign, magnitude, then the significant digits; all inverted for a negative number. */
    static void write(BigDecimal number, ByteArrayOutputStream out) {
        out.write(number.signum() + 1);
        if (number.signum() == 0) {
            return;
        }
        int flip = number.signum() < 0 ? -1 : 0;
        int magnitude = (number.precision() - number.scale() + (1 << 23)) ^ flip;
        out.write(magnitude >> 16);
        out.write(magnitude >> 8);
        out.write(magnitude);
        String digits = number.unscaledValue().abs().toString();
        int end = digits.length();
        while (digits.charAt(end - 1) == '0') {
            end--;
        }
        for (int i = 0; i < end; i++) {
            out.write(digits.charAt(i) ^ flip);
        }
        out.write(flip);
    }
}
