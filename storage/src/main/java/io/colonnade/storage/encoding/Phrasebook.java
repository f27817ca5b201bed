package io.colonnade.storage.encoding;

import io.colonnade.storage.vector.Words;
import java.util.Arrays;

/**
 * Up to 255 frequent phrases of one to eight bytes, each written as a one-byte code, so that any string can be expanded
 * on its own (Boncz, Neumann and Leis, "FSST: Fast Random Access String Compression", 2020).
 */
final class Phrasebook {
    /** The code that says that the next byte stands for itself. */
    static final int ESCAPE = 255;

    // A phrase's bytes, first byte lowest, and how many they are.
    final long[] phrases = new long[ESCAPE + 1];
    final byte[] lengths = new byte[ESCAPE + 1];

    /** Expands codes to {@code out} from {@code at}, and returns the end. It may write up to eight bytes past that. */
    int expand(byte[] codes, int from, int to, byte[] out, int at) {
        long[] words = phrases;
        byte[] sizes = lengths;
        int end = at;
        int next = from;
        while (next < to) {
            // A loop that no escape interrupts is one that the JIT compiler can unroll.
            for (; next < to; next++) {
                int code = codes[next] & 0xFF;
                if (code == ESCAPE) {
                    break;
                }
                Words.put(out, end, words[code]);
                end += sizes[code];
            }
            if (next < to) {
                out[end++] = codes[next + 1];
                next += 2;
            }
        }
        return end;
    }

    boolean isSameAs(Phrasebook other) {
        return Arrays.equals(phrases, other.phrases) && Arrays.equals(lengths, other.lengths);
    }

    long footprint() {
        return 9L * phrases.length;
    }
}
