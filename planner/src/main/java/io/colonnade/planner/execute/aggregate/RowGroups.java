package io.colonnade.planner.execute.aggregate;

import io.colonnade.planner.evaluate.RowLists;
import io.colonnade.storage.vector.Batch;

/**
 * The group of each row of a batch. Where groups are few, it also lists each one's rows, so that every aggregate can
 * keep its running value in a register. One object serves batch after batch.
 */
final class RowGroups {
    private static final int MOST_LISTS = 32;
    private static final int FEWEST_ROWS_FOR_LISTS = 256;
    // A little more than a batch, so that the lists' ends do not compete for one set of the processor's cache.
    private static final int LIST_SPACING = Batch.CAPACITY + 16;

    int[] ids = {};
    int count;
    int groupCount;

    private int[] lists = {};
    private final int[] ends = new int[MOST_LISTS];
    private boolean listed;

    RowGroups of(int[] groupIds, int rowCount, int groupsSoFar) {
        ids = groupIds;
        count = rowCount;
        groupCount = groupsSoFar;
        listed = false;
        return this;
    }

    /** Whether {@link #lists} may be used. */
    boolean areFew() {
        return groupCount <= MOST_LISTS && count >= FEWEST_ROWS_FOR_LISTS && count <= Batch.CAPACITY;
    }

    /** Each group's rows, from its {@link #start} up to its {@link #end}. */
    int[] lists() {
        if (!listed) {
            if (lists.length < groupCount * LIST_SPACING) {
                lists = new int[Math.min(2 * groupCount, MOST_LISTS) * LIST_SPACING];
            }
            for (int group = 0; group < groupCount; group++) {
                ends[group] = start(group);
            }
            if (groupCount == 1) {
                RowLists.fill(lists, 0, count);
                ends[0] = count;
            } else {
                distribute(ids, count, ends, lists);
            }
            listed = true;
        }
        return lists;
    }

    int start(int group) {
        return group * LIST_SPACING;
    }

    int end(int group) {
        return ends[group];
    }

    /** Two rows at a step, so that only every other one waits for the end that the one before it moved. */
    private static void distribute(int[] ids, int count, int[] ends, int[] lists) {
        for (int row = 0; row < count - 1; row += 2) {
            int first = ids[row];
            int second = ids[row + 1];
            int firstPlace = ends[first];
            int secondPlace = ends[second] + (((first ^ second) - 1) >>> 31);
            lists[firstPlace] = row;
            lists[secondPlace] = row + 1;
            ends[first] = firstPlace + 1;
            ends[second] = secondPlace + 1;
        }
        if ((count & 1) != 0) {
            lists[ends[ids[count - 1]]++] = count - 1;
        }
    }
}
