package io.colonnade.storage.encoding;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;

import io.colonnade.storage.vector.BytesBuilder;
import io.colonnade.storage.vector.BytesVector;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TextCompressorTest {
    /** Rows of a few words, with zero bytes in them, and of lengths from none to several of the writer's blocks. */
    private static BytesVector randomRows(Random random) {
        byte[][] words = new byte[1 + random.nextInt(60)][];
        for (int i = 0; i < words.length; i++) {
            words[i] = new byte[1 + random.nextInt(12)];
            for (int at = 0; at < words[i].length; at++) {
                words[i][at] = (byte) (random.nextInt(4) == 0 ? 0 : random.nextInt(20) * 13);
            }
        }
        BytesBuilder rows = new BytesBuilder(0);
        for (int row = 0; row < 3000; row++) {
            int count = random.nextInt(1000) == 0 ? 8000 : random.nextInt(8);
            for (int i = 0; i < count; i++) {
                byte[] word = random.nextInt(50) == 0
                        ? new byte[] {(byte) random.nextInt()}
                        : words[random.nextInt(words.length)];
                rows.extend(word, 0, random.nextInt(10) == 0 ? random.nextInt(word.length) : word.length);
            }
            rows.appendBytes(new byte[0], 0, 0);
        }
        return rows.finish();
    }

    @Test
    void everyRowExpandsToItself() {
        Random random = new Random(1);
        TextCompressor compressor = new TextCompressor();
        for (int round = 0; round < 20; round++) {
            BytesVector rows = randomRows(random);
            ColumnChunk chunk = compressor.compress(rows);
            assertNotNull(chunk);
            for (int row = 0; row < rows.size(); row++) {
                assertArrayEquals((byte[]) rows.get(row), (byte[]) chunk.get(row));
            }
        }
    }

    @Test
    void noiseIsLeftAsItIs() {
        byte[] noise = new byte[100_000];
        new Random(1).nextBytes(noise);
        assertNull(new TextCompressor().compress(new BytesVector(noise, new int[] {0, noise.length}, 1, null)));
    }
}
