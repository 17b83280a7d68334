package dev.docket.replay.summary;

import dev.docket.replay.JobHistory;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/** Some spans of time, in milliseconds. Every figure of none is NaN. */
public final class Spread {
    private final long[] sorted;

    public Spread(LongStream spans) {
        sorted = spans.toArray();
        Arrays.sort(sorted);
    }

    private Spread(List<JobHistory> jobs, Predicate<JobHistory> counts, ToLongFunction<JobHistory> span) {
        this(jobs.stream().filter(counts).mapToLong(span));
    }

    public static Spread ofWaits(List<JobHistory> jobs) {
        return new Spread(jobs, JobHistory::started, JobHistory::waited);
    }

    public static Spread ofCompletions(List<JobHistory> jobs) {
        return new Spread(jobs, JobHistory::finished, JobHistory::completion);
    }

    public static Spread ofDelays(List<JobHistory> jobs) {
        return new Spread(jobs, JobHistory::finished, JobHistory::delay);
    }

    public int count() {
        return sorted.length;
    }

    public double mean() {
        return Arrays.stream(sorted).asDoubleStream().average().orElse(Double.NaN);
    }

    /** By nearest rank: the least span that this percentage of them does not exceed. */
    public double percentile(int percent) {
        return sorted.length == 0
                ? Double.NaN
                : (double) sorted[(int) (((long) percent * sorted.length + 99) / 100) - 1];
    }

    public double max() {
        return percentile(100);
    }

    /** Zero of none. */
    public double shareOver(double millis) {
        long over = Arrays.stream(sorted).filter(span -> (double) span > millis).count();
        return (double) over / Math.max(1, sorted.length);
    }
}
