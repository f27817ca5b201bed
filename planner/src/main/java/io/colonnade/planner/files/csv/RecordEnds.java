package io.colonnade.planner.files.csv;

import io.colonnade.planner.files.StoredText;
import io.colonnade.storage.vector.Words;

/** Finds where records end in text that starts with one, by following its quotes as the parser will. */
final class RecordEnds {
    static final int NONE = -1;

    private static final int STRETCH = 512;

    private final Dialect dialect;

    /**
     * @param end that of the last record that is sure to be whole, or zero
     * @param openQuote where a quoted field opens that the text does not close, or {@link #NONE}
     */
    record Last(int end, int openQuote) {}

    RecordEnds(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Whether the text is {@link StoredText#isPlain} and has no quote. This one pass then stands for three. */
    boolean isBare(byte[] text, int length) {
        int at = 0;
        while (at <= length - STRETCH && isBareStretch(text, at)) {
            at += STRETCH;
        }
        return at > length - STRETCH && StoredText.isPlain(text, at, length) && nextQuote(text, at, length) == length;
    }

    private boolean isBareStretch(byte[] text, int from) {
        long quotes = (dialect.quote() == Dialect.NO_QUOTE ? 0 : dialect.quote()) * Words.LOW_BITS;
        long unusual = 0;
        for (int at = from; at < from + STRETCH; at += Long.BYTES) {
            long word = Words.at(text, at);
            unusual |= word | (word - Words.LOW_BITS) | ((word ^ quotes) - Words.LOW_BITS);
        }
        return (unusual & Words.HIGH_BITS) == 0;
    }

    /** @param bare whether the text {@link #isBare} */
    Last last(byte[] text, int length, boolean bare) {
        int end = 0;
        // A carriage return at the very end may have a line feed to come.
        int limit = length > 0 && text[length - 1] == '\r' ? length - 1 : length;
        for (int outside = 0; outside < limit; ) {
            int opening = bare ? limit : nextQuote(text, outside, limit);
            while (opening < limit && !mayOpen(text, opening)) {
                opening = nextQuote(text, opening + 1, limit);
            }
            int line = lineStart(text, outside, opening);
            end = line > outside ? line : end;
            int closing = opening == limit ? limit : closingQuote(text, opening, limit);
            if (closing == limit) {
                return new Last(end, opening == limit ? NONE : opening);
            }
            outside = closing + 1;
        }
        return new Last(end, NONE);
    }

    /** The end, after its line end, of the record whose first quote stands at an offset. */
    int endOfRecord(byte[] text, int firstQuote, int length) {
        int at = firstQuote;
        while (at < length && !isLineEnd(text[at])) {
            at = (text[at] == dialect.quote() && mayOpen(text, at) ? closingQuote(text, at, length) : at) + 1;
        }
        return Math.min(length, at + (at + 1 < length && text[at] == '\r' && text[at + 1] == '\n' ? 2 : 1));
    }

    /** Where the line starts that has an offset, or {@code from} if that is later. */
    static int lineStart(byte[] text, int from, int offset) {
        int at = offset;
        while (at > from && !isLineEnd(text[at - 1])) {
            at--;
        }
        return at;
    }

    /** The offset of the next quote of any kind, or {@code to}. */
    int nextQuote(byte[] text, int from, int to) {
        if (dialect.quote() == Dialect.NO_QUOTE) {
            return to;
        }
        long quotes = dialect.quote() * Words.LOW_BITS;
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long word = Words.at(text, at) ^ quotes;
            long zeros = (word - Words.LOW_BITS) & ~word & Words.HIGH_BITS;
            if (zeros != 0) {
                return at + (Long.numberOfTrailingZeros(zeros) >>> 3);
            }
        }
        while (at < to && text[at] != dialect.quote()) {
            at++;
        }
        return at;
    }

    private int closingQuote(byte[] text, int opening, int to) {
        int closing = nextQuote(text, opening + 1, to);
        while (closing + 1 < to && text[closing + 1] == dialect.quote()) {
            closing = nextQuote(text, closing + 2, to);
        }
        return closing;
    }

    private boolean mayOpen(byte[] text, int quote) {
        int at = dialect.quoting() == Dialect.Quoting.ANYWHERE ? 0 : quote;
        while (at > 0 && text[at - 1] != dialect.delimiter() && !isLineEnd(text[at - 1])) {
            if (!dialect.spacedQuotes() || (text[--at] & 0xFF) > ' ') {
                return false;
            }
        }
        return true;
    }

    private static boolean isLineEnd(byte next) {
        return next == '\n' || next == '\r';
    }
}
