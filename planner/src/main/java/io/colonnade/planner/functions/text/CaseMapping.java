package io.colonnade.planner.functions.text;

import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.Slice;
import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Changes the case of each character by itself, as the C library does: the length in characters never changes. */
enum CaseMapping implements Kernel.Writing {
    LOWER('A'),
    UPPER('a');

    private final long firstLetter;

    CaseMapping(char firstLetter) {
        this.firstLetter = firstLetter;
    }

    @Override
    public ByteSink write(Arguments arguments, ByteSink out) {
        Slice text = arguments.slice(0);
        return out.put(of(text.data(), text.from(), text.to()));
    }

    @Override
    public @Nullable BytesVector applyToAll(BytesVector text, Scratch scratch) {
        int length = text.offsets()[text.size()];
        byte[] out = scratch.bytes(length + Long.BYTES);
        return mapAscii(text.data(), 0, length, out)
                ? new BytesVector(out, text.offsets(), text.size(), text.validity())
                : null;
    }

    byte[] of(byte[] data, int from, int to) {
        byte[] out = new byte[to - from + Long.BYTES];
        if (mapAscii(data, from, to, out)) {
            return Arrays.copyOf(out, to - from);
        }
        StringBuilder mapped = new StringBuilder();
        for (int point : Utf8.text(data, from, to).codePoints().toArray()) {
            mapped.appendCodePoint(this == UPPER ? Character.toUpperCase(point) : Character.toLowerCase(point));
        }
        return Utf8.bytes(mapped.toString());
    }

    /** Returns false if some byte is not ASCII. It may write up to eight bytes past the text. */
    private boolean mapAscii(byte[] data, int from, int to, byte[] out) {
        long seen = 0;
        int at = from;
        for (; at < to - Long.BYTES; at += Long.BYTES) {
            long word = Words.at(data, at);
            seen |= word;
            Words.put(out, at - from, mapped(word));
        }
        long last = Words.prefix(data, at, to);
        Words.put(out, at - from, mapped(last));
        return ((seen | last) & Words.HIGH_BITS) == 0;
    }

    /** A byte's top bit is set by the first sum if it reaches the first letter, and by the second if it passes the last. */
    private long mapped(long word) {
        long letters =
                (word + (0x80 - firstLetter) * Words.LOW_BITS) & ~(word + (0x80 - firstLetter - 26) * Words.LOW_BITS);
        return word ^ ((letters & Words.HIGH_BITS) >>> 2);
    }
}
