package io.colonnade.storage.file;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The gaps between the blocks in use. It is never stored: each checkpoint works it out anew. */
final class FreeSpace {
    private final TreeMap<Long, Long> lengthsByOffset = new TreeMap<>();
    private long end = Header.FIRST_BLOCK;
    private long used;

    FreeSpace(Collection<Block> inUse) {
        List<Block> blocks = new ArrayList<>(inUse);
        blocks.sort(Comparator.comparingLong(Block::offset));
        for (Block block : blocks) {
            if (block.length() > 0 && block.end() > end) {
                if (block.offset() > end) {
                    lengthsByOffset.put(end, block.offset() - end);
                }
                used += block.length();
                end = block.end();
            }
        }
    }

    /** Where the last block in use ends. */
    long end() {
        return end;
    }

    long used() {
        return used;
    }

    boolean hasGapBefore(Block block) {
        Map.Entry<Long, Long> gap = firstGap(block.length());
        return gap != null && gap.getKey() < block.offset();
    }

    /** Takes the first gap that fits, which lets the end of the file empty out. */
    long take(int length) {
        used += length;
        Map.Entry<Long, Long> gap = firstGap(length);
        if (gap == null) {
            end += length;
            return end - length;
        }
        long offset = gap.getKey();
        long spare = gap.getValue() - length;
        lengthsByOffset.remove(offset);
        if (spare > 0) {
            lengthsByOffset.put(offset + length, spare);
        }
        return offset;
    }

    private Map.@Nullable Entry<Long, Long> firstGap(int length) {
        for (Map.Entry<Long, Long> gap : lengthsByOffset.entrySet()) {
            if (gap.getValue() >= length) {
                return gap;
            }
        }
        return null;
    }

    void giveBack(long offset, int length) {
        used -= length;
        Map.Entry<Long, Long> before = lengthsByOffset.lowerEntry(offset);
        long from = before != null && before.getKey() + before.getValue() == offset ? before.getKey() : offset;
        Long after = lengthsByOffset.remove(offset + length);
        long to = offset + length + (after == null ? 0 : after);
        if (to == end) {
            lengthsByOffset.remove(from);
            end = from;
        } else if (to > from) {
            lengthsByOffset.put(from, to - from);
        }
    }
}
