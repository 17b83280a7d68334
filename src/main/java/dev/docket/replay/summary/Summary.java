package dev.docket.replay.summary;

import dev.docket.model.Reason;
import dev.docket.replay.Figures;
import dev.docket.replay.JobHistory;
import dev.docket.replay.Occupancy;
import dev.docket.replay.Occupancy.Level;
import dev.docket.replay.Replay;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The figures of one replay, as docs/policy/replay.md defines them. Spans are in milliseconds. */
public final class Summary {
    public final Replay replay;
    public final long span;
    public final long arrivalSpan;
    public final double allocation;
    public final double allocationDuringArrivals;
    public final double peakAllocation;
    public final double fragmentation;
    public final Spread waits;
    public final Spread completions;
    public final long preemptions;
    public final long shrinks;
    public final long moves;
    public final double deviceHoursLost;
    /** NaN if all jobs arrive at once. */
    public final double devicesAtWork;

    public final long queuedAgainFor;
    public final List<JobHistory> neverStarted;

    /** Evicted, and never started again. */
    public final List<JobHistory> unfinished;

    public final List<JobHistory> stopped;

    public Summary(Replay replay) {
        this.replay = replay;
        List<JobHistory> jobs = replay.jobs();
        Occupancy occupancy = replay.occupancy();
        long lastArrival = jobs.stream().mapToLong(job -> job.eligibleAt).max().orElse(0);
        span = occupancy.end() - occupancy.start();
        arrivalSpan = lastArrival - occupancy.start();
        allocation = occupancy.meanUntil(occupancy.end(), Level::allocated);
        allocationDuringArrivals = occupancy.meanUntil(lastArrival, Level::allocated);
        peakAllocation = occupancy.peak(Level::allocated);
        fragmentation = occupancy.meanUntil(occupancy.end(), Level::fragmented);
        waits = Spread.ofWaits(jobs);
        completions = Spread.ofCompletions(jobs);
        preemptions = jobs.stream().mapToLong(job -> job.preemptions()).sum();
        shrinks = jobs.stream().mapToLong(job -> job.shrinks()).sum();
        moves = jobs.stream().mapToLong(job -> job.moves()).sum();
        deviceHoursLost = jobs.stream().mapToDouble(JobHistory::deviceHoursLost).sum();
        devicesAtWork = arrivalSpan == 0
                ? Double.NaN
                : Math.max(
                        0,
                        allocationDuringArrivals * (double) occupancy.devices()
                                - deviceHoursLost * Figures.HOUR / (double) arrivalSpan);
        queuedAgainFor = jobs.stream().mapToLong(job -> job.queuedAgainFor()).sum();
        neverStarted = jobs.stream().filter(job -> !job.started()).toList();
        unfinished = jobs.stream()
                .filter(job -> job.started() && !job.finished() && !job.stopped())
                .toList();
        stopped = jobs.stream().filter(JobHistory::stopped).toList();
    }

    public Replay replay() {
        return replay;
    }

    public String name() {
        return replay.variant().name();
    }

    /** Such as "400 jobs on 8 nodes with 64 devices". */
    public String subject() {
        return "%s on %s with %s"
                .formatted(
                        Figures.count(replay.jobs().size(), "job"),
                        Figures.count(replay.occupancy().nodes(), "node"),
                        Figures.count(replay.occupancy().devices(), "device"));
    }

    /** A sentence for each reason code that kept jobs from finishing, with the first such job as its example. */
    public List<String> leftOver() {
        Map<String, List<JobHistory>> byCause = replay.jobs().stream()
                .filter(job -> !job.finished())
                .collect(Collectors.groupingBy(
                        job -> "%s (%s)".formatted(fateOf(job), reasonOf(job).code()),
                        TreeMap::new,
                        Collectors.toList()));
        return byCause.entrySet().stream()
                .map(cause -> {
                    List<JobHistory> jobs = cause.getValue();
                    return "%s %s%s %s: %s"
                            .formatted(
                                    Figures.count(jobs.size(), "job"),
                                    cause.getKey(),
                                    jobs.size() == 1 ? "," : ", such as",
                                    jobs.get(0).spec().id(),
                                    reasonOf(jobs.get(0)).message());
                })
                .toList();
    }

    private static String fateOf(JobHistory unfinished) {
        if (unfinished.stopped()) {
            return "stopped";
        }
        return unfinished.started() ? "never started again" : "never started";
    }

    public static Reason reasonOf(JobHistory unfinished) {
        return Objects.requireNonNull(unfinished.reason(), "a job is left that the last round would start");
    }
}
