package io.colonnade.planner.functions.text;

import io.colonnade.planner.functions.Kernel.BytesToBytes;
import io.colonnade.planner.functions.Kernel.BytesToLong;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Scratch;

/** Text functions on UTF-8 bytes, for calls whose other arguments are constants. They make no strings. */
final class ByteKernels {
    private ByteKernels() {}

    static final class Length implements BytesToLong {
        @Override
        public long apply(byte[] data, int from, int to) {
            return Utf8.length(data, from, to);
        }

        @Override
        public boolean applyToAll(BytesVector text, long[] out, Scratch scratch) {
            for (int row = 0; row < text.size(); row++) {
                out[row] = text.length(row);
            }
            return Utf8.isAscii(text.data(), text.offsets()[text.size()]);
        }
    }

    static BytesToBytes replacer(byte[] sought, byte[] replacement) {
        return (data, from, to, out) -> {
            int done = from;
            for (int at; (at = Utf8.indexOf(data, done, to, sought)) >= 0; done = at + sought.length) {
                out.extend(data, done, at);
                out.extend(replacement, 0, replacement.length);
            }
            out.appendBytes(data, done, to);
        };
    }

    static BytesToLong finder(byte[] part) {
        return (data, from, to) -> {
            int at = Utf8.indexOf(data, from, to, part);
            return at < 0 ? 0 : Utf8.length(data, from, at) + 1;
        };
    }

    static BytesToBytes slicer(long skipped, long count) {
        return (data, from, to, out) -> {
            int start = Utf8.skip(data, from, to, skipped);
            out.appendBytes(data, start, count >= to - start ? to : Utf8.skip(data, start, to, count));
        };
    }

    /** The field with this number, from 1. */
    static BytesToBytes field(byte[] delimiter, long number) {
        return (data, from, to, out) -> {
            int start = from;
            int end = Utf8.indexOf(data, start, to, delimiter);
            for (long left = number - 1; left > 0 && start < to; left--) {
                start = end < 0 ? to : end + delimiter.length;
                end = Utf8.indexOf(data, start, to, delimiter);
            }
            out.appendBytes(data, start, end < 0 ? to : end);
        };
    }
}
