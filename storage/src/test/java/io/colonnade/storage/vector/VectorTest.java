package io.colonnade.storage.vector;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.colonnade.error.SqlError;
import io.colonnade.resource.Heap;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class VectorTest {
    @Test
    void aSliceSharesItsBytesAndKeepsItsNulls() {
        BytesBuilder builder = new BytesBuilder(0);
        for (int row = 0; row < 200; row++) {
            builder.append(row % 3 == 0 ? null : new byte[] {(byte) row});
        }
        BytesVector whole = builder.finish();
        Vector slice = whole.slice(61, 100).slice(4, 90);
        assertSame(whole.data(), slice.entries().data());
        for (int row = 0; row < 90; row++) {
            assertArrayEquals((byte[]) whole.get(65 + row), (byte[]) slice.get(row));
        }
    }

    @Test
    void theLimitIsOnEachValueAndNotOnAVector() {
        assumeTrue(Runtime.getRuntime().maxMemory() > 8L * Heap.LARGEST_VALUE, "needs a large heap");
        byte[] data = new byte[Heap.LARGEST_VALUE + 1];
        BytesBuilder builder = new BytesBuilder(2);
        builder.appendAll(new BytesVector(data, new int[] {0, 1, data.length}, 2, null));
        assertEquals(Heap.LARGEST_VALUE, builder.view().length(1));

        builder.clear();
        builder.extend(data, 0, 1);
        assertThrows(SqlError.class, () -> builder.appendBytes(data, 1, data.length));
    }

    @Test
    void aViewSurvivesLaterAppends() {
        LongBuilder builder = new LongBuilder(1);
        builder.appendLong(7);
        builder.appendNull();
        Vector view = builder.view();
        for (int row = 0; row < 500; row++) {
            builder.append(row % 2 == 0 ? null : (Object) 1L);
        }
        assertEquals(2, view.size());
        assertEquals(7L, view.get(0));
        assertNull(view.get(1));
    }

    @Test
    void aWideNumberTurnsLongsIntoObjects() {
        LongBuilder builder = new LongBuilder(0);
        builder.appendLong(1);
        builder.append(new BigDecimal("1e40"));
        builder.appendLong(3);
        Vector vector = builder.finish();
        assertEquals(Kind.OBJECT, vector.kind());
        assertEquals(List.of(1L, new BigDecimal("1e40"), 3L), List.of(vector.get(0), vector.get(1), vector.get(2)));
    }

    @Test
    void aVectorWithoutNullsHasNoBitmap() {
        LongBuilder builder = new LongBuilder(0);
        builder.appendLong(1);
        assertNull(builder.finish().validity());
    }
}
