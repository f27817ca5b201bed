package io.colonnade.planner.files.csv;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.colonnade.storage.vector.Bits;
import java.util.Random;
import org.junit.jupiter.api.Test;

class EndMarksTest {
    @Test
    void marksExactlyTheSeparatorsAmongAnyBytes() {
        Random random = new Random(1);
        byte[] text = new byte[2 * EndMarks.MOST_BYTES];
        for (char delimiter : ",\t|\u007F".toCharArray()) {
            EndMarks marks = new EndMarks(delimiter);
            for (int round = 0; round < 50; round++) {
                random.nextBytes(text);
                int from = random.nextInt(100);
                int length = 1 + random.nextInt(EndMarks.MOST_BYTES);
                marks.mark(text, from, length);
                for (int i = 0; i < marks.blocks * Long.SIZE; i++) {
                    boolean endsLine = i < length && (text[from + i] == '\n' || text[from + i] == '\r');
                    assertEquals(endsLine, Bits.get(marks.lineEnds, i));
                    assertEquals(endsLine || (i < length && text[from + i] == delimiter), Bits.get(marks.fieldEnds, i));
                }
            }
        }
    }
}
