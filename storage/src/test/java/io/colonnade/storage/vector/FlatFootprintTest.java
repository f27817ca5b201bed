package io.colonnade.storage.vector;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class FlatFootprintTest {
    @Test
    void codedTextCountsEachRowInFull() {
        BytesVector entries = new BytesVector(new byte[1001], new int[] {0, 1, 1001}, 2, null);
        Vector coded = new DictionaryVector(entries, true, new int[] {1, 0, 1, 1}, 4, new long[] {0b1110});
        BytesBuilder flat = new BytesBuilder(4);
        flat.appendAll(coded);

        assertEquals(2001 + 4 * Integer.BYTES, coded.flatFootprint());
        assertEquals(coded.flatFootprint(), flat.view().flatFootprint());
        assertEquals(1001 + 2 * Integer.BYTES, coded.slice(1, 2).flatFootprint());
    }
}
