package io.colonnade.storage.encoding;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import io.colonnade.storage.vector.BytesBuilder;
import io.colonnade.storage.vector.SymbolTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class SymbolFinderTest {
    @Test
    void tellsApartTextsThatDifferInOneByteOrInLength() {
        BytesBuilder rows = new BytesBuilder(0);
        SymbolTable symbols = new SymbolTable();
        List<Long> expected = new ArrayList<>();
        for (int round = 0; round < 2; round++) {
            for (int length = 0; length < 30; length++) {
                for (int odd = -1; odd < length; odd++) {
                    byte[] text = new byte[length];
                    if (odd >= 0) {
                        text[odd] = 1;
                    }
                    rows.append(text);
                    expected.add((long) symbols.intern(text, 0, length));
                }
            }
        }
        assertEquals(
                expected,
                Arrays.stream(new SymbolFinder(symbols).codesOf(rows.finish()))
                        .boxed()
                        .toList());
        rows.append(new byte[] {2});
        assertNull(new SymbolFinder(symbols).codesOf(rows.view()));
    }
}
