package io.colonnade.tests.benchmark;

import java.util.ArrayList;
import java.util.List;

/** The times of repeated runs of one job, in milliseconds. The first run is kept apart. */
public final class Timings {
    /** What is timed. */
    public interface Job {
        void run() throws Exception;
    }

    private final List<Double> runs = new ArrayList<>();

    public static double millis(Job job) throws Exception {
        long start = System.nanoTime();
        job.run();
        return (System.nanoTime() - start) / 1e6;
    }

    public void time(Job job) throws Exception {
        runs.add(millis(job));
    }

    public double first() {
        return runs.get(0);
    }

    public double median() {
        List<Double> later =
                runs.stream().skip(runs.size() > 1 ? 1 : 0).sorted().toList();
        return (later.get((later.size() - 1) / 2) + later.get(later.size() / 2)) / 2;
    }

    public static double geometricMean(List<Double> values) {
        return Math.exp(values.stream().mapToDouble(Math::log).average().orElseThrow());
    }
}
