package io.colonnade.planner.execute.file;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.colonnade.resource.MemoryAccount;
import io.colonnade.resource.MemoryPool;
import org.junit.jupiter.api.Test;

class EarlyBytesTest {
    private static final int MEGABYTE = 1 << 20;

    @Test
    void theyTakeASmallShareOfTheBudgetUntilTheStatementEnds() {
        MemoryAccount statement = MemoryAccount.working(new MemoryPool(), 16 * MEGABYTE);
        EarlyBytes early = new EarlyBytes(statement);
        while (early.areFewerThan(Long.MAX_VALUE)) {
            early.add(MEGABYTE);
        }
        assertEquals(11 * MEGABYTE, statement.free());
        statement.close();
        early.add(MEGABYTE);
        assertEquals(16 * MEGABYTE, statement.free());
        assertFalse(early.areFewerThan(Long.MAX_VALUE));
    }
}
