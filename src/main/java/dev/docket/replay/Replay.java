package dev.docket.replay;

import dev.docket.trace.Trace;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * What became of a trace under one variant.
 *
 * @param jobs in the order of the trace
 */
public record Replay(Trace trace, Variant variant, List<JobHistory> jobs, Occupancy occupancy, List<String> warnings) {
    /**
     * Throws as a round does, and {@link dev.docket.model.BadRules} if the rules evict in turn for ever.
     *
     * @param checkpointInterval for the jobs that state none; zero if those lose all their work
     * @param progress is told now and then how many jobs are done with
     */
    public static Replay of(Trace trace, Variant variant, Duration checkpointInterval, IntConsumer progress) {
        return variant.actual()
                ? Actual.of(trace, variant)
                : new Simulator(trace, variant, checkpointInterval).run(progress);
    }

    /** The time as the trace would write it. */
    public String time(long millis) {
        return trace.timeScale().write(Instant.ofEpochMilli(millis));
    }
}
