package io.colonnade.planner.execute.spill;

import io.colonnade.planner.execute.flow.Copies;
import io.colonnade.storage.vector.Vector;

/** At most a batch of rows that have been put aside. Any thread may read it, any number of times. */
abstract class Block {
    final int rows;
    final long bytes;

    Block(int rows, long bytes) {
        this.rows = rows;
        this.bytes = bytes;
    }

    /** Vectors that are not borrowed. */
    abstract Vector[] read();

    static Block inMemory(int rows, Vector[] columns) {
        return new Block(rows, Copies.footprint(columns)) {
            @Override
            Vector[] read() {
                return columns;
            }
        };
    }

    /** The rows from {@code from} up to {@code to}. */
    final Block slice(int from, int to) {
        return to - from == rows
                ? this
                : new Block(to - from, bytes * (to - from) / rows) {
                    @Override
                    Vector[] read() {
                        Vector[] columns = Block.this.read().clone();
                        for (int i = 0; i < columns.length; i++) {
                            columns[i] = columns[i].slice(from, to - from).copy();
                        }
                        return columns;
                    }
                };
    }
}
