package io.colonnade.planner.functions.text;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.Slice;
import io.colonnade.resource.Cancellation;
import io.colonnade.resource.Heap;
import io.colonnade.storage.vector.ByteSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Operations on UTF-8 that count in characters, as SQL does. Those that make text add it to a sink, and return that. */
final class Strings {
    static final Slice SPACE = Slice.of(new byte[] {' '});

    private Strings() {}

    static long length(Slice text) {
        return Utf8.length(text.data(), text.from(), text.to());
    }

    /** The characters from one zero-based place up to another; the places may lie outside the text. */
    static ByteSink characters(Slice text, long from, long to, ByteSink out) {
        int start = Utf8.skip(text.data(), text.from(), text.to(), from);
        return out.put(text.data(), start, Utf8.skip(text.data(), start, text.to(), to - Math.max(0, from)));
    }

    /** The zero-based end of {@code substring(value, start[, count])}. */
    static long substringEnd(Arguments a) {
        if (a.count() > 2 && a.whole(2) < 0) {
            throw negativeLength();
        }
        return a.count() > 2 ? a.whole(1) - 1 + a.whole(2) : Integer.MAX_VALUE;
    }

    private static SqlError negativeLength() {
        return new SqlError(SqlState.SUBSTRING_ERROR, "negative substring length not allowed");
    }

    static long position(Slice text, Slice part) {
        int at = part.size() == 0 ? text.from() : Utf8.indexOf(text.data(), text.from(), text.to(), part.toArray());
        return at < 0 ? 0 : Utf8.length(text.data(), text.from(), at) + 1;
    }

    static boolean startsWith(Slice text, Slice prefix) {
        return text.size() >= prefix.size() && Utf8.matchesAt(text.data(), text.from(), prefix.toArray());
    }

    static ByteSink trim(Slice text, Slice unwanted, boolean left, boolean right, ByteSink out) {
        byte[] data = text.data();
        int start = text.from();
        int end = text.to();
        while (left && start < end && placeIn(unwanted, data, start) >= 0) {
            start += Utf8.width(data[start]);
        }
        while (right && start < end && placeIn(unwanted, data, Utf8.previous(data, end)) >= 0) {
            end = Utf8.previous(data, end);
        }
        return out.put(data, start, end);
    }

    /** Where in a set's bytes the character at {@code data[at]} first stands, or -1. */
    private static int placeIn(Slice set, byte[] data, int at) {
        byte first = data[at];
        for (int place = set.from(); place < set.to(); place++) {
            if (set.data()[place] == first
                    && (first >= 0
                            || Arrays.equals(
                                    data, at, at + Utf8.width(first), set.data(), place, place + Utf8.width(first)))) {
                Utf8.noteMismatch(place - set.from());
                return place;
            }
        }
        Utf8.noteMismatch(set.size());
        return -1;
    }

    static ByteSink repeat(Slice text, long count, ByteSink out) {
        Heap.requireValue(text.size() * count);
        out.reserve(text.size() * Math.max(0, count));
        for (long left = text.size() == 0 ? 0 : count; left > 0; left--) {
            text.writeTo(out);
        }
        return out;
    }

    static ByteSink pad(Slice text, long width, Slice fill, boolean left, ByteSink out) {
        long missing = width - length(text);
        if (missing <= 0 || fill.size() == 0) {
            return characters(text, 0, width, out);
        }
        long step = length(fill);
        characters(fill, 0, missing % step, repeat(fill, missing / step, left ? out : text.writeTo(out)));
        return left ? text.writeTo(out) : out;
    }

    static ByteSink overlay(Slice text, Slice replacement, long start, long count, ByteSink out) {
        if (start < 1) {
            throw negativeLength();
        }
        return characters(
                text, start - 1 + count, Integer.MAX_VALUE, replacement.writeTo(characters(text, 0, start - 1, out)));
    }

    static ByteSink replace(Slice text, byte[] sought, Slice replacement, ByteSink out) {
        // Only a text that could grow large is worth a count beforehand.
        if (replacement.size() > sought.length && (long) text.size() * replacement.size() > 1 << 20) {
            Heap.requireValue(text.size() + (fieldCount(text, sought) - 1) * (replacement.size() - sought.length));
        }
        int done = text.from();
        for (int end = fieldEnd(text, done, sought); end < text.to(); end = fieldEnd(text, done, sought)) {
            replacement.writeTo(out.put(text.data(), done, end));
            done = end + sought.length;
        }
        return out.put(text.data(), done, text.to());
    }

    static ByteSink translate(Slice text, Slice from, Slice to, ByteSink out) {
        byte[] data = text.data();
        int done = text.from();
        for (int at = done; at < text.to(); at += Utf8.width(data[at])) {
            int place = placeIn(from, data, at);
            if (place >= 0) {
                long number = Utf8.length(from.data(), from.from(), place);
                characters(to, number, number + 1, out.put(data, done, at));
                done = at + Utf8.width(data[at]);
            }
        }
        return out.put(data, done, text.to());
    }

    static ByteSink reverse(Slice text, ByteSink out) {
        byte[] data = text.data();
        for (int end = text.to(); end > text.from(); end = Utf8.previous(data, end)) {
            if (data[end - 1] >= 0) {
                out.put(data[end - 1], 1);
            } else {
                out.put(data, Utf8.previous(data, end), end);
            }
        }
        return out;
    }

    static String capitalized(String text) {
        StringBuilder out = new StringBuilder(text.length());
        boolean inWord = false;
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            int point = text.codePointAt(at);
            out.appendCodePoint(inWord ? Character.toLowerCase(point) : Character.toUpperCase(point));
            inWord = Character.isLetterOrDigit(point);
        }
        return out.toString();
    }

    /** The fields between the delimiters. */
    static List<String> split(Slice text, byte[] delimiter) {
        List<String> fields = new ArrayList<>();
        for (int start = text.from(); start <= text.to(); start = nextField(text, start, delimiter)) {
            Cancellation.poll();
            fields.add(Utf8.text(text.data(), start, fieldEnd(text, start, delimiter)));
        }
        return fields;
    }

    /** The field with this number, counted from 1, or from the end if it is negative. */
    static ByteSink field(Slice text, byte[] delimiter, long number, ByteSink out) {
        if (number == 0) {
            throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "field position must not be zero");
        }
        long before = number > 0 ? number - 1 : fieldCount(text, delimiter) + number;
        int start = text.from();
        for (; before > 0 && start <= text.to(); before--) {
            start = nextField(text, start, delimiter);
        }
        return before < 0 || start > text.to() ? out : out.put(text.data(), start, fieldEnd(text, start, delimiter));
    }

    private static long fieldCount(Slice text, byte[] delimiter) {
        long count = 0;
        for (int start = text.from(); start <= text.to(); start = nextField(text, start, delimiter)) {
            count++;
        }
        return count;
    }

    /** An empty delimiter leaves the text whole. */
    private static int fieldEnd(Slice text, int start, byte[] delimiter) {
        int at = delimiter.length == 0 ? -1 : Utf8.indexOf(text.data(), start, text.to(), delimiter);
        return at < 0 ? text.to() : at;
    }

    /** Past the text's end after its last field. */
    private static int nextField(Slice text, int start, byte[] delimiter) {
        return fieldEnd(text, start, delimiter) + Math.max(1, delimiter.length);
    }

    static String character(long point) {
        if (point < 0) {
            throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "character number must be positive");
        }
        if (point == 0 || point > Character.MAX_CODE_POINT || Character.getType((int) point) == Character.SURROGATE) {
            throw new SqlError(SqlState.PROGRAM_LIMIT_EXCEEDED, "requested character not valid for encoding: " + point);
        }
        return Character.toString((int) point);
    }
}
