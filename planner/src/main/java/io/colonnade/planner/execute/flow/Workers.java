package io.colonnade.planner.execute.flow;

import io.colonnade.resource.Cancellation;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Shares numbered tasks between the caller and the JVM's pool of daemon threads, which end when idle. */
final class Workers {
    private static final long SPIN_NANOS = 100_000;

    private final IntConsumer task;
    private final int taskCount;
    private final Thread caller = Thread.currentThread();
    private final @Nullable Cancellation statement = Cancellation.current();
    private final AtomicInteger nextTask = new AtomicInteger();
    private final AtomicInteger unfinished;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    private Workers(int taskCount, IntConsumer task) {
        this.task = task;
        this.taskCount = taskCount;
        this.unfinished = new AtomicInteger(taskCount);
    }

    /** Returns when every task has ended. The caller takes whatever a busy pool leaves, so it never waits for a slot. */
    static void run(int taskCount, int threads, IntConsumer task) {
        if (taskCount <= 1 || threads <= 1) {
            for (int index = 0; index < taskCount; index++) {
                task.accept(index);
            }
            return;
        }
        Workers workers = new Workers(taskCount, task);
        for (int helper = 1; helper < Math.min(taskCount, threads); helper++) {
            Pool.THREADS.execute(workers::help);
        }
        workers.work();
        workers.await();
    }

    static void start(Runnable work) {
        Pool.THREADS.execute(work);
    }

    private void help() {
        Cancellation.setCurrent(statement);
        work();
        Cancellation.setCurrent(null);
    }

    private void work() {
        for (int index = nextTask.getAndIncrement(); index < taskCount; index = nextTask.getAndIncrement()) {
            try {
                if (failure.get() == null) {
                    task.accept(index);
                }
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            }
            if (unfinished.decrementAndGet() == 0 && Thread.currentThread() != caller) {
                LockSupport.unpark(caller);
            }
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // The last task usually ends sooner than a parked thread wakes.
    private void await() {
        long start = System.nanoTime();
        while (unfinished.get() > 0) {
            if (System.nanoTime() - start < SPIN_NANOS) {
                Thread.onSpinWait();
            } else {
                LockSupport.park(this);
            }
        }
        Throwable thrown = failure.get();
        if (thrown instanceof RuntimeException exception) {
            throw exception;
        } else if (thrown instanceof Error error) {
            throw error;
        }
    }

    private static final class Pool {
        static final ThreadPoolExecutor THREADS = create();

        private static ThreadPoolExecutor create() {
            int size = Runtime.getRuntime().availableProcessors();
            ThreadPoolExecutor pool =
                    new ThreadPoolExecutor(size, size, 5, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> {
                        Thread thread = new Thread(null, work, "colonnade-worker", 0, false);
                        thread.setDaemon(true);
                        thread.setContextClassLoader(null);
                        return thread;
                    });
            pool.allowCoreThreadTimeOut(true);
            return pool;
        }
    }
}
