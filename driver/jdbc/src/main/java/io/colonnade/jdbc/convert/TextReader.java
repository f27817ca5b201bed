package io.colonnade.jdbc.convert;

import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.DictionaryVector;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Makes the strings of one column. Each entry of a small, lasting dictionary is made only once. */
public final class TextReader {
    private static final int LARGEST_DICTIONARY = 1 << 12;

    private @Nullable BytesVector dictionary;
    private @Nullable String[] strings = new String[0];

    public static String decode(BytesVector entries, int entry) {
        int[] offsets = entries.offsets();
        return new String(entries.data(), offsets[entry], offsets[entry + 1] - offsets[entry], StandardCharsets.UTF_8);
    }
    /** Whether the vector has enough rows, and few enough entries, for remembering to pay. */
    public static boolean suits(DictionaryVector coded) {
        return coded.isLasting() && coded.entries().size() <= Math.min(LARGEST_DICTIONARY, 4 * coded.size());
    }

    public String read(DictionaryVector coded, int row) {
        BytesVector entries = coded.entries();
        if (entries != dictionary) {
            dictionary = entries;
            strings = new String[entries.size()];
        }
        int code = coded.codes()[row];
        String text = strings[code];
        if (text == null) {
            text = decode(entries, code);
            strings[code] = text;
        }
        return text;
    }
}
