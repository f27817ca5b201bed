package io.colonnade.planner.execute.flow;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.SharedRows;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.resource.MemoryAccount;
import io.colonnade.resource.Progress;
import io.colonnade.storage.vector.Batch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** One run of a plan: its threads, its memory, and the shared rows computed so far. */
public final class Execution {
    private final StatementContext context;
    private final int threads;
    private final boolean repeatableOrder;
    private final MemoryAccount memory;
    private final SharedTime sharedTime;
    private final Map<SharedRows, Supplier<RowStore>> sharedRows;

    public Execution(StatementContext context, int threads, boolean repeatableOrder) {
        this(context, threads, repeatableOrder, context.memory(), new HashMap<>(), new SharedTime());
    }

    private Execution(
            StatementContext context,
            int threads,
            boolean repeatableOrder,
            MemoryAccount memory,
            Map<SharedRows, Supplier<RowStore>> sharedRows,
            SharedTime sharedTime) {
        this.sharedTime = sharedTime;
        this.context = context;
        this.threads = threads;
        this.repeatableOrder = repeatableOrder;
        this.memory = memory;
        this.sharedRows = sharedRows;
    }

    /** Takes the batches that one thread reads. */
    public interface Sink {
        void accept(int morsel, Batch batch);

        /** Whether no thread need read any further. */
        default boolean isSatisfied() {
            return false;
        }

        /** Says that the thread has read its share of a phase; or, from any thread, that one has failed. */
        default void pause() {}
    }

    public StatementContext context() {
        return context;
    }

    public int threads() {
        return threads;
    }

    public MemoryAccount memory() {
        return memory;
    }

    /** Whether the rows must come in the same order when the statement is run again, as paging needs. */
    public boolean needsRepeatableOrder() {
        return repeatableOrder;
    }

    /** The same execution, with a memory account of its own that can be closed early. */
    public Execution nested() {
        return within(memory.part());
    }

    /** The same execution, charging another account. */
    public Execution within(MemoryAccount account) {
        return new Execution(context, threads, repeatableOrder, account, sharedRows, sharedTime);
    }

    /** The same execution, in which {@code name} stands for {@code rows}. */
    public Execution sharing(SharedRows name, Supplier<RowStore> rows) {
        Map<SharedRows, Supplier<RowStore>> extended = new HashMap<>(sharedRows);
        extended.put(name, rows);
        return new Execution(context, threads, repeatableOrder, memory, extended, sharedTime);
    }

    public RowStore shared(SharedRows name) {
        return requireNonNull(sharedRows.get(name)).get();
    }

    public Evaluator compile(Expr expr, List<Column> layout) {
        return Evaluator.compileForStatement(expr, layout, context);
    }

    /** The scan of a table or file, reporting its progress if somebody watches. */
    public Source watched(Source scan, String name) {
        Progress progress = context().progress();
        return progress == null ? scan : new WatchedScan(scan, progress.begin(name, scan.morselCount()));
    }

    public void checkCancelled() {
        context.cancellation().check();
    }

    /** Runs numbered tasks on this execution's threads. */
    public void inParallel(int taskCount, IntConsumer task) {
        sharedTime.run(taskCount, threads, task);
    }

    public SharedTime sharedTime() {
        return sharedTime;
    }

    public static void inParallel(int taskCount, int threads, IntConsumer task) {
        Workers.run(taskCount, threads, task);
    }

    /** Starts work that nobody depends on, when a pool thread is free. It must not throw. */
    public static void inBackground(Runnable work) {
        Workers.start(work);
    }

    /** How many sinks it is worth giving to {@link #drain}. */
    public int lanesFor(Source source) {
        return Math.max(1, Math.min(threads, source.morselCount()));
    }

    /**
     * Reads the whole source, a thread for each sink. Each sink gets its morsels in ascending order.
     *
     * @param fixedShares whether a sink must get the same morsels in every run, not the next one that is free
     */
    public void drain(Source source, List<? extends Sink> sinks, boolean fixedShares) {
        int lanes = sinks.size();
        AtomicBoolean stopped = new AtomicBoolean();
        for (int start = 0; start < source.morselCount(); start = source.phaseEnd(start)) {
            int first = start;
            int end = source.phaseEnd(start);
            AtomicInteger next = new AtomicInteger(start);
            inParallel(lanes, new IntConsumer() {
                @Override
                public void accept(int lane) {
                    int morsel = fixedShares ? first + lane : next.getAndIncrement();
                    try {
                        Cursor cursor = source.cursor();
                        for (;
                                morsel < end && !stopped.get();
                                morsel = fixedShares ? morsel + lanes : next.getAndIncrement()) {
                            cursor.seek(morsel);
                            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                                sinks.get(lane).accept(morsel, batch);
                            }
                            if (sinks.get(lane).isSatisfied()) {
                                stopped.set(true);
                            }
                        }
                    } catch (RuntimeException | Error e) {
                        stopped.set(true);
                        sinks.forEach(Sink::pause);
                        throw e;
                    }
                    sinks.get(lane).pause();
                }
            });
        }
    }
}
