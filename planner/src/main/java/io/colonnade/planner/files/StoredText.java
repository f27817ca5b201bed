package io.colonnade.planner.files;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.storage.vector.Words;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;

/** Checks text that comes from a file: the database holds only UTF-8 without a zero byte. */
public final class StoredText {

    private StoredText() {}

    /** Whether every byte is ASCII and none is zero. */
    public static boolean isPlain(byte[] data, int from, int to) {
        long unusual = 0;
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long word = Words.at(data, at);
            unusual |= word | (word - Words.LOW_BITS);
        }
        for (; at < to; at++) {
            unusual |= data[at] | (data[at] - 1);
        }
        return (unusual & Words.HIGH_BITS) == 0;
    }

    public static String decode(byte[] data, int from, int to, Charset charset) {
        // The constructor is quick but replaces bad bytes, so only text with a replacement is decoded strictly.
        String text = new String(data, from, to - from, charset);
        try {
            if (text.indexOf('\uFFFD') >= 0) {
                charset.newDecoder().decode(ByteBuffer.wrap(data, from, to - from));
            }
        } catch (CharacterCodingException e) {
            throw invalid(charset, e);
        }
        if (text.indexOf(0) >= 0) {
            throw new SqlError(
                    SqlState.CHARACTER_NOT_IN_REPERTOIRE, "invalid byte sequence for encoding \"UTF8\": 0x00");
        }
        return text;
    }

    public static SqlError invalid(Charset charset, Throwable cause) {
        return new SqlError(
                SqlState.CHARACTER_NOT_IN_REPERTOIRE, "invalid byte sequence for encoding \"" + charset + "\"", cause);
    }
}
