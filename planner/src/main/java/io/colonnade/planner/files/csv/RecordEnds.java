package io.colonnade.planner.files.csv;

import io.colonnade.storage.vector.Words;

/** Finds where whole records end in text that starts with a record, by following its quotes as the parser will. */
final class RecordEnds {
    static final int NONE = -1;
    private static final long LOW_BITS = 0x0101010101010101L;

    /** After {@link #last}: where a quoted field opens that the text does not close, or {@link #NONE}. */
    int openQuote;

    /** After {@link #last}: whether the text has any quote. */
    boolean sawQuote;

    private final Dialect dialect;

    RecordEnds(Dialect dialect) {
        this.dialect = dialect;
    }

    /** The end of the last record that is sure to be whole, or zero. */
    int last(byte[] text, int length) {
        int end = 0;
        openQuote = NONE;
        sawQuote = false;
        // A carriage return at the very end may have a line feed to come.
        int limit = length > 0 && text[length - 1] == '\r' ? length - 1 : length;
        for (int outside = 0; outside < limit; ) {
            int opening = nextQuote(text, outside, limit);
            sawQuote |= opening < limit;
            while (opening < limit && !startsField(text, opening)) {
                opening = nextQuote(text, opening + 1, limit);
            }
            int at = opening;
            while (at > outside && !isLineEnd(text[at - 1])) {
                at--;
            }
            end = at > outside ? at : end;
            if (opening == limit) {
                break;
            }
            int closing = nextQuote(text, opening + 1, limit);
            while (closing + 1 < limit && text[closing + 1] == dialect.quote()) {
                closing = nextQuote(text, closing + 2, limit);
            }
            openQuote = closing == limit ? opening : NONE;
            outside = closing + 1;
        }
        return end;
    }

    /** Any thread may call this. */
    boolean hasQuote(byte[] text, int length) {
        return nextQuote(text, 0, length) < length;
    }

    private boolean startsField(byte[] text, int quote) {
        int at = quote;
        while (at > 0 && text[at - 1] != dialect.delimiter() && !isLineEnd(text[at - 1])) {
            if (!dialect.spacedQuotes() || (text[--at] & 0xFF) > ' ') {
                return false;
            }
        }
        return true;
    }

    private int nextQuote(byte[] text, int from, int to) {
        if (dialect.quote() == Dialect.NO_QUOTE) {
            return to;
        }
        long quotes = dialect.quote() * LOW_BITS;
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long word = Words.at(text, at) ^ quotes;
            long zeros = (word - LOW_BITS) & ~word & LOW_BITS << 7;
            if (zeros != 0) {
                return at + (Long.numberOfTrailingZeros(zeros) >>> 3);
            }
        }
        while (at < to && text[at] != dialect.quote()) {
            at++;
        }
        return at;
    }

    private static boolean isLineEnd(byte next) {
        return next == '\n' || next == '\r';
    }
}
