package io.colonnade.planner.execute.flow;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** How long a statement has had work for several threads. The rest of its time cannot shrink with more of them. */
public final class SharedTime {
    private final AtomicInteger running = new AtomicInteger();
    private volatile long nanos;

    void run(int taskCount, int threads, IntConsumer task) {
        if (taskCount <= 1 || threads <= 1) {
            Workers.run(taskCount, threads, task);
            return;
        }
        boolean outermost = running.getAndIncrement() == 0;
        long before = nanos - System.nanoTime();
        try {
            Workers.run(taskCount, threads, task);
        } finally {
            if (outermost) {
                nanos = before + System.nanoTime();
            }
            running.decrementAndGet();
        }
    }

    public long nanos() {
        return nanos;
    }
}
