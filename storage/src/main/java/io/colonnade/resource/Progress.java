package io.colonnade.resource;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** How far a statement has read the table or file that it is working through. Any thread may ask. */
public final class Progress {
    private volatile @Nullable Scan current;

    /** One pass over a table or file, in steps of about equal size. */
    public final class Scan {
        private final String name;
        private final int steps;
        private final AtomicInteger begun = new AtomicInteger();

        private Scan(String name, int steps) {
            this.name = name;
            this.steps = steps;
        }

        public void beginStep() {
            begun.incrementAndGet();
            current = this;
        }

        public String name() {
            return name;
        }

        /** From zero to less than one: the latest step does not count. */
        public double fraction() {
            return (double) (Math.min(begun.get(), steps) - 1) / steps;
        }

        public int steps() {
            return steps;
        }
    }

    public Scan begin(String name, int steps) {
        return new Scan(name, steps);
    }

    /** The scan that last took a step, if any has. */
    public @Nullable Scan current() {
        return current;
    }
}
