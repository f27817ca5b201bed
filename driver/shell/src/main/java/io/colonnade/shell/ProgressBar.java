package io.colonnade.shell;

import io.colonnade.planner.session.Session;
import io.colonnade.resource.Progress;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One line that shows how far a long statement is. A short statement ends before it appears. */
final class ProgressBar {
    private static final int DELAY_MILLIS = 700;
    private static final int REDRAW_MILLIS = 100;
    private static final int CELLS = 30;
    private static final int LONGEST_NAME = 28;
    private static final ScheduledThreadPoolExecutor TIMER = new ScheduledThreadPoolExecutor(1, task -> {
        Thread thread = new Thread(task, "colonnade-progress");
        thread.setDaemon(true);
        return thread;
    });

    private final Progress progress = new Progress();
    private final long start = System.nanoTime();
    private final PrintWriter out;
    private final ScheduledFuture<?> redrawing;
    private int shownWidth;
    private boolean erased;

    ProgressBar(Session session, PrintWriter out) {
        this.out = out;
        session.watch(progress);
        redrawing = TIMER.scheduleWithFixedDelay(this::draw, DELAY_MILLIS, REDRAW_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Where a statement reads nothing of known size, there is only its time to show. */
    static String line(Progress.@Nullable Scan scan, double seconds) {
        String time = String.format(Locale.ROOT, "%.1f s", seconds);
        if (scan == null || scan.steps() < 2) {
            return "Running, " + time;
        }
        int filled = (int) Math.round(scan.fraction() * CELLS);
        String name = TablePrinter.visible(scan.name());
        return "[" + "#".repeat(filled) + " ".repeat(CELLS - filled) + "] " + (int) (100 * scan.fraction()) + "% of "
                + name.substring(Math.max(0, name.length() - LONGEST_NAME)) + ", " + time;
    }

    synchronized void erase() {
        erased = true;
        redrawing.cancel(false);
        if (shownWidth > 0) {
            show("");
        }
    }

    private synchronized void draw() {
        if (!erased) {
            show(line(progress.current(), (System.nanoTime() - start) / 1e9));
        }
    }

    // The two columns more are for the ^C that the terminal may have echoed.
    private void show(String line) {
        int width = TablePrinter.width(line);
        out.print("\r" + line + " ".repeat(Math.max(0, shownWidth + 2 - width)) + "\r");
        out.flush();
        shownWidth = width;
    }
}
