package io.colonnade.planner.functions.text;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.Arguments;
import io.colonnade.resource.Cancellation;
import io.colonnade.resource.Heap;
import java.util.ArrayList;
import java.util.List;

/** String operations that count in code points, as SQL does. */
final class Strings {

    private Strings() {}

    static int length(String text) {
        return text.codePointCount(0, text.length());
    }
    /** The characters from one zero-based place up to another; the places may lie outside the text. */
    static String slice(String text, long from, long to) {
        int length = length(text);
        int start = (int) Math.min(length, Math.max(0, from));
        int end = (int) Math.min(length, Math.max(start, to));
        return length == text.length()
                ? text.substring(start, end)
                : text.substring(text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, end));
    }
    /** The zero-based end of {@code substring(value, start[, count])}. */
    static long substringEnd(Arguments a) {
        if (a.count() > 2 && a.whole(2) < 0) {
            throw new SqlError(SqlState.SUBSTRING_ERROR, "negative substring length not allowed");
        }
        return a.count() > 2 ? a.whole(1) - 1 + a.whole(2) : Integer.MAX_VALUE;
    }

    static long position(String text, String part) {
        int at = text.indexOf(part);
        return at < 0 ? 0 : text.codePointCount(0, at) + 1L;
    }

    static String trim(String text, String characters, boolean left, boolean right) {
        int start = 0;
        int end = text.length();
        while (left && start < end && characters.indexOf(text.codePointAt(start)) >= 0) {
            start = text.offsetByCodePoints(start, 1);
        }
        while (right && start < end && characters.indexOf(text.codePointBefore(end)) >= 0) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(start, end);
    }

    static String repeat(String text, long count) {
        Heap.requireValue(text.length() * count);
        return text.repeat((int) Math.max(0, count));
    }

    static String pad(String text, long width, String fill, boolean left) {
        long missing = width - length(text);
        if (missing <= 0 || fill.isEmpty()) {
            return slice(text, 0, width);
        }
        String padding = slice(repeat(fill, missing / length(fill) + 1), 0, missing);
        return left ? padding + text : text + padding;
    }

    static String overlay(String text, String replacement, long start, long count) {
        if (start < 1) {
            throw new SqlError(SqlState.SUBSTRING_ERROR, "negative substring length not allowed");
        }
        return slice(text, 0, start - 1) + replacement + slice(text, start - 1 + count, Integer.MAX_VALUE);
    }

    static String replace(String text, String from, String to) {
        // Only a text that could grow large is worth a count beforehand.
        if (!from.isEmpty() && to.length() > from.length() && (long) text.length() * to.length() > 1 << 20) {
            Heap.requireValue(text.length() + (split(text, from).size() - 1L) * (to.length() - from.length()));
        }
        return from.isEmpty() ? text : text.replace(from, to);
    }

    static String translate(String text, String from, String to) {
        int[] replacements = to.codePoints().toArray();
        StringBuilder out = new StringBuilder();
        for (int point : text.codePoints().toArray()) {
            Cancellation.poll();
            int at = from.indexOf(point);
            int place = at < 0 ? -1 : from.codePointCount(0, at);
            if (place < replacements.length) {
                out.appendCodePoint(place < 0 ? point : replacements[place]);
            }
        }
        return out.toString();
    }

    static String capitalized(String text) {
        StringBuilder out = new StringBuilder();
        boolean inWord = false;
        for (int point : text.codePoints().toArray()) {
            out.appendCodePoint(inWord ? Character.toLowerCase(point) : Character.toUpperCase(point));
            inWord = Character.isLetterOrDigit(point);
        }
        return out.toString();
    }
    /** The fields between the delimiters; an empty delimiter leaves the text whole. */
    static List<String> split(String text, String delimiter) {
        List<String> fields = new ArrayList<>();
        int start = 0;
        for (int at = text.indexOf(delimiter); at >= 0 && !delimiter.isEmpty(); at = text.indexOf(delimiter, start)) {
            Cancellation.poll();
            fields.add(text.substring(start, at));
            start = at + delimiter.length();
        }
        fields.add(text.substring(start));
        return fields;
    }

    static String field(String text, String delimiter, long number) {
        if (number == 0) {
            throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "field position must not be zero");
        }
        List<String> fields = split(text, delimiter);
        long index = number > 0 ? number - 1 : fields.size() + number;
        return index >= 0 && index < fields.size() ? fields.get((int) index) : "";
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
