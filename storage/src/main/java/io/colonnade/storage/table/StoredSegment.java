package io.colonnade.storage.table;

import io.colonnade.storage.file.Block;
import java.util.Collection;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where the file holds the values of a segment's first rows. Whether a row is live is recorded apart, so a delete
 * rewrites nothing.
 */
final class StoredSegment {
    final int rows;
    final Block[] blocks;
    final @Nullable StoredSymbols[] symbols;
    /** Whether the segment has been packed since. */
    boolean outdated;

    StoredSegment(int rows, Block[] blocks, @Nullable StoredSymbols[] symbols) {
        this.rows = rows;
        this.blocks = blocks;
        this.symbols = symbols;
    }

    long bytes() {
        long bytes = 0;
        for (Block block : blocks) {
            bytes += block.length();
        }
        return bytes;
    }

    void addBlocksTo(Collection<Block> inUse, Set<StoredSymbols> dictionaries) {
        for (int column = 0; column < blocks.length; column++) {
            inUse.add(blocks[column]);
            StoredSymbols used = symbols[column];
            if (used != null) {
                dictionaries.add(used);
            }
        }
    }
}
