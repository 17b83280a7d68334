package dev.docket.replay;

import dev.docket.model.Answer;
import dev.docket.model.BadRules;
import dev.docket.model.Decision;
import dev.docket.model.Instants;
import dev.docket.model.Printable;
import dev.docket.model.PriorityScale;
import dev.docket.model.Snapshot;
import dev.docket.schedule.Timeline;
import dev.docket.trace.Trace;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The virtual clock. At one instant jobs end, then victims stop, then jobs arrive, and then a round runs. */
final class Simulator {
    private static final int MOST_FUTILE_EVICTIONS = 1_000;
    private static final int MOST_IDLE_WAKES = 1_000;

    /** Longer than a week, after which rules that read the hour and the weekday have nothing new to say. */
    private static final Duration LONGEST_IDLE = Duration.ofDays(8);

    private static final long NEVER = Long.MAX_VALUE;

    /** A job's end or stop, which is void once something else has happened to the job. */
    private record Exit(long at, JobHistory job, int changes) {
        Exit(long at, JobHistory job) {
            this(at, job, job.changes);
        }

        boolean isVoid() {
            return job.changes != changes;
        }
    }

    private final Trace trace;
    private final Variant variant;
    private final long checkpointInterval;
    private final Timeline timeline;
    private final List<JobHistory> jobs;
    private final Map<String, JobHistory> byId = new HashMap<>();
    private final Occupancy occupancy;
    private final Set<String> warnings = new LinkedHashSet<>();

    private final Queue<JobHistory> arrivals = new ArrayDeque<>();
    private final Queue<Exit> ends = new PriorityQueue<>(Comparator.comparingLong(Exit::at));

    /** In order of time, as every victim has the same grace period. */
    private final Queue<Exit> stops = new ArrayDeque<>();

    /** By job, since a job last arrived, finished or saved work. */
    private final Map<String, Integer> futileEvictions = new HashMap<>();

    private Instant clock = Instant.MIN;
    private @Nullable Instant due;
    private int idleWakes;
    private int waiting;
    private int done;

    Simulator(Trace trace, Variant variant, long checkpointInterval) {
        this.trace = trace;
        this.variant = variant;
        this.checkpointInterval = checkpointInterval;
        timeline = variant.scheduler()
                .timeline(new Snapshot(Instant.EPOCH, variant.policy(), trace.nodes(), List.of(), List.of()));
        occupancy = new Occupancy(trace.nodes());
        jobs = IntStream.range(0, trace.jobs().size())
                .mapToObj(position -> new JobHistory(position, trace.jobs().get(position)))
                .toList();
        jobs.forEach(job -> byId.put(job.spec.id(), job));
        jobs.stream().sorted(Comparator.comparingLong(job -> job.submittedAt)).forEachOrdered(arrivals::add);
        warnings.addAll(trace.warnings());
        warnings.addAll(variant.warnings());
        PriorityScale scale = variant.policy().scale();
        if (trace.prefixesPriorities() && scale.prefix().isEmpty()) {
            warnings.add("the trace writes priorities as TI-ONE does, where P0 is the highest, but this policy's run "
                    + scale.range());
        }
    }

    Replay run(IntConsumer progress) {
        for (Instant next = nextInstant(); next != null; next = nextInstant()) {
            // A timeout is passed a nanosecond after its millisecond. The round sees that, and the history does not.
            clock = next.isAfter(clock) ? next : clock;
            long now = clock.toEpochMilli();
            boolean left = letJobsLeave(now);
            boolean arrived = letJobsArrive(now);
            boolean moved = runRound(now);
            if (left || arrived || moved) {
                occupancy.record(now, waiting);
                idleWakes = 0;
            }
            progress.accept(done);
        }
        if (!jobs.isEmpty()) {
            new Inquest(variant.scheduler(), timeline.snapshot(clock), byId).hold();
        }
        return new Replay(trace, variant, jobs, occupancy, List.copyOf(warnings));
    }

    private @Nullable Instant nextInstant() {
        JobHistory arrival = arrivals.peek();
        long event = Math.min(arrival == null ? NEVER : arrival.submittedAt, Math.min(first(ends), first(stops)));
        if (event != NEVER) {
            Instant at = Instant.ofEpochMilli(event);
            return Instants.earlier(at, due);
        }
        if (due != null
                && ++idleWakes > MOST_IDLE_WAKES
                && due.toEpochMilli() - occupancy.end() > LONGEST_IDLE.toMillis()) {
            warnings.add(
                    "the replay gave up on the jobs that still wait: none started in %s of waking on an idle cluster"
                            .formatted(Amounts.span(clock.toEpochMilli() - occupancy.end())));
            return null;
        }
        return due;
    }

    private static long first(Queue<Exit> exits) {
        while (!exits.isEmpty() && exits.element().isVoid()) {
            exits.remove();
        }
        return exits.isEmpty() ? NEVER : exits.element().at();
    }

    private boolean letJobsLeave(long now) {
        boolean any = false;
        while (first(ends) <= now) {
            JobHistory job = ends.remove().job();
            job.finish(now);
            occupancy.release(job);
            timeline.end(job.spec.id());
            futileEvictions.clear();
            done++;
            any = true;
        }
        while (first(stops) <= now) {
            JobHistory job = stops.remove().job();
            timeline.stopped(job.spec.id(), clock);
            letGo(job, now);
            any = true;
        }
        return any;
    }

    private boolean letJobsArrive(long now) {
        boolean any = false;
        while (!arrivals.isEmpty() && arrivals.element().submittedAt <= now) {
            timeline.submit(arrivals.remove().spec);
            futileEvictions.clear();
            waiting++;
            any = true;
        }
        return any;
    }

    private boolean runRound(long now) {
        Answer answer = timeline.advance(clock);
        warnings.addAll(answer.warnings());
        due = answer.nextDue() != null && answer.nextDue().isAfter(clock) ? answer.nextDue() : null;
        boolean any = false;
        for (Decision decision : answer.decisions()) {
            JobHistory job = Objects.requireNonNull(byId.get(decision.job()));
            switch (decision.action()) {
                case START -> start(job, decision, now);
                case PREEMPT -> evict(job, decision, now);
                case GROW -> grow(job, decision, now);
                case SHRINK -> shrink(job, decision, now);
                case REJECT -> reject(job, decision);
                case WAIT -> {}
            }
            any |= decision.action() != Decision.Action.WAIT;
        }
        return any;
    }

    private void start(JobHistory job, Decision decision, long now) {
        job.notePriority(decision);
        ends.add(new Exit(job.start(now, decision.placements()), job));
        occupancy.take(job);
        waiting--;
    }

    private void grow(JobHistory job, Decision decision, long now) {
        occupancy.release(job);
        ends.add(new Exit(job.grow(now, decision.placements()), job));
        occupancy.take(job);
    }

    private void shrink(JobHistory job, Decision decision, long now) {
        long stopsAt = now + variant.policy().gracePeriod().toMillis();
        ends.add(new Exit(job.shrink(now, decision), job));
        stopBy(stopsAt, now, job);
    }

    private void reject(JobHistory job, Decision decision) {
        job.notePriority(decision);
        job.reason = decision.reason();
        waiting--;
        done++;
    }

    private void evict(JobHistory job, Decision decision, long now) {
        Duration grace = variant.policy().gracePeriod();
        long stopsAt = now + grace.toMillis();
        if (job.evict(now, stopsAt, checkpointInterval)) {
            futileEvictions.clear();
        } else if (futileEvictions.merge(decision.job(), 1, Integer::sum) == MOST_FUTILE_EVICTIONS) {
            throw endless(decision);
        }
        stopBy(stopsAt, now, job);
    }

    private void stopBy(long stopsAt, long now, JobHistory job) {
        if (stopsAt == now) {
            letGo(job, now);
        } else {
            stops.add(new Exit(stopsAt, job));
        }
    }

    private void letGo(JobHistory job, long now) {
        occupancy.release(job);
        if (job.stop(now)) {
            occupancy.take(job);
        } else {
            waiting++;
        }
    }

    private static BadRules endless(Decision eviction) {
        return new BadRules(
                "the rules evict without end: job %s was evicted %s times while no job arrived, finished or reached a checkpoint, last for job %s by rule %s"
                        .formatted(
                                Printable.quoted(eviction.job()),
                                Amounts.count(MOST_FUTILE_EVICTIONS),
                                Printable.quoted(String.valueOf(eviction.by())),
                                Printable.quoted(eviction.rules().get(0))));
    }
}
