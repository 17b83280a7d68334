package dev.docket.replay;

import dev.docket.model.BadRules;
import dev.docket.model.Decision;
import dev.docket.model.JobOutcome;
import dev.docket.model.JobSpec;
import dev.docket.model.Printable;
import dev.docket.model.Transition;
import dev.docket.schedule.Scheduler;
import dev.docket.schedule.session.SchedulerSession;
import dev.docket.trace.Timeline;
import dev.docket.trace.Timeline.Cause;
import dev.docket.trace.Timeline.Move;
import dev.docket.trace.Timeline.Step;
import dev.docket.trace.Trace;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The virtual clock. At one instant jobs end, then victims stop, then the script's events happen, and then a round runs. */
final class Simulator {
    private static final int MOST_FUTILE_EVICTIONS = 1_000;

    private final Trace trace;
    private final Variant variant;
    private final Duration checkpointInterval;
    private final Scheduler scheduler;
    private final Script script;
    private final SimulatedCluster cluster;
    private final Bookkeeper books;
    private final Map<String, JobHistory> byId = new HashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final WakeUps wakeUps;
    private final Exits ends = new Exits();
    private final Exits stops = new Exits();

    /** Whether a group's policy changes as it really did, which it does unless the variant has another. */
    private final boolean followsPolicy;

    /** By job, since a job last arrived, finished or saved work. */
    private final Map<String, Integer> futileEvictions = new HashMap<>();

    private Instant clock = Instant.MIN;
    private long now;

    Simulator(Trace trace, Variant variant, Duration checkpointInterval) {
        this.trace = trace;
        this.variant = variant;
        this.checkpointInterval = checkpointInterval;
        Timeline timeline = trace.timeline();
        followsPolicy = timeline != null && timeline.lastPolicy().equals(variant.policy());
        scheduler = timeline == null ? variant.scheduler() : variant.scheduler().settingJobsAside();
        var beginning = timeline == null
                ? new Timeline.Beginning(variant.policy(), Map.of(), List.of())
                : followsPolicy ? timeline.before() : timeline.before().under(variant.policy());
        cluster = new SimulatedCluster(scheduler, trace.nodes(), beginning);
        script = new Script(trace);
        books = new Bookkeeper(trace, variant);
        books.jobs.forEach(job -> byId.put(job.spec.id(), job));
        wakeUps = new WakeUps(warnings::add, /* asAGroup= */ timeline != null);
        warnings.addAll(trace.warnings());
        warnings.addAll(variant.warningsOn(trace));
    }

    Replay run(IntConsumer progress) {
        for (Instant next = nextInstant(); next != null; next = nextInstant()) {
            // A timeout is passed a nanosecond after its millisecond. The round sees that, and the history does not.
            clock = next.isAfter(clock) ? next : clock;
            now = clock.toEpochMilli();
            letJobsLeave();
            Step step = script.peek();
            if (step != null && step.at() <= now) {
                script.take().events().forEach(this::letHappen);
                runRound();
                Stream.concat(step.events().stream(), step.decided().stream()).forEach(this::checkRecord);
            } else {
                runRound();
            }
            progress.accept(books.done());
        }
        if (!books.jobs.isEmpty()) {
            new Inquest(scheduler, cluster.snapshot(clock), byId).hold();
        }
        return new Replay(trace, variant, books.jobs, books.occupancy, List.copyOf(warnings));
    }

    private @Nullable Instant nextInstant() {
        long exit = Math.min(ends.first(), stops.first());
        Step step = script.peek();
        // A round in which the group did nothing is left out, unless the rules may have something to say by then.
        while (step != null && step.isIdle() && step.at() < exit && !wakeUps.wantsARoundBy(step.at())) {
            script.take();
            step = script.peek();
        }
        long event = Math.min(exit, step == null ? Exits.NEVER : step.at());
        return wakeUps.next(event == Exits.NEVER ? null : Instant.ofEpochMilli(event), script::whenRun);
    }

    private void letJobsLeave() {
        while (ends.first() <= now) {
            JobHistory job = ends.take();
            Transition end = Transition.ended(cluster.job(job));
            cluster.apply(end, script.lifeOf(job).outcome(), clock);
            books.finish(job, end, now);
            futileEvictions.clear();
        }
        while (stops.first() <= now) {
            apply(Transition.stopped(cluster.job(stops.take()), clock));
        }
    }

    private void letHappen(Timeline.Event event) {
        futileEvictions.clear();
        if (event instanceof Timeline.Arrival arrival) {
            arrive(books.jobs.get(arrival.job()), arrival);
        } else if (event instanceof Move move) {
            report(books.jobs.get(move.job()), move);
        } else if (event instanceof Timeline.Edit edit) {
            edit(books.jobs.get(edit.job()), edit);
        } else if (event instanceof Timeline.NodeChange change) {
            books.putNode(change.name(), change.node());
            cluster.put(change.name(), change.node(), clock).forEach(this::apply);
        } else if (event instanceof Timeline.PolicyChange change && followsPolicy) {
            cluster.put(change.policy(), clock);
        }
    }

    /** The job's own word comes first, then the interval for all jobs, and then the rules' defaults. */
    private void arrive(JobHistory job, Timeline.Arrival arrival) {
        if (job.spec.checkpointEvery() == null && !checkpointInterval.isZero()) {
            job.spec = job.spec.toBuilder().checkpointEvery(checkpointInterval).build();
        }
        if (arrival.isNew()) {
            job.spec = cluster.withDefaults(job.spec, clock);
            cluster.backdate(job.spec, clock);
        }
        cluster.put(job.spec, clock);
        books.arrive(job, now);
    }

    /** What a job's client really did. One that was ended before it could run is ended then, wherever it is by now. */
    private void report(JobHistory job, Move move) {
        boolean onRecord = script.owes(move);
        boolean withdrawn =
                move.transition().before().running() == null && (move.cause() == Cause.END || move.index() == 0);
        if (move.cause() == Cause.STOP && onRecord) {
            apply(Transition.stopped(cluster.job(job), clock));
        } else if (move.cause() == Cause.RECALL
                && !job.hasLeft()
                && cluster.job(job).workingReplicas() > 0) {
            apply(Transition.recalled(cluster.job(job), cluster.policy().gracePeriod(), clock));
        } else if ((move.cause() == Cause.END || move.cause() == Cause.HORIZON)
                && (onRecord || withdrawn)
                && !job.hasLeft()) {
            Transition end = Transition.ended(cluster.job(job));
            books.end(job, end, move, () -> cluster.whyItWaits(job));
            cluster.apply(end, move.outcome(), clock);
            script.leaveRecord(job);
        }
    }

    private void edit(JobHistory job, Timeline.Edit edit) {
        if (!job.hasLeft()) {
            JobSpec edited = edit.change().apply(cluster.job(job).toBuilder()).build();
            cluster.put(edited.running() == null ? cluster.withDefaults(edited, clock) : edited, clock);
        }
    }

    private void runRound() {
        SchedulerSession.Result round = cluster.advance(clock);
        // What was amiss while nothing was decided, as while a group got its first nodes, has no bearing on the replay.
        if (!round.answer().decisions().isEmpty()) {
            warnings.addAll(round.answer().warnings());
        }
        round.answer().setAside().forEach((id, fault) -> Objects.requireNonNull(byId.get(id)).fault = fault);
        round.transitions().forEach(this::follow);
        wakeUps.after(round, clock, books);
    }

    /** A job that has not made a move that it really made is on its own from here. */
    private void checkRecord(Timeline.Event event) {
        if (event instanceof Move move && script.owes(move)) {
            JobHistory job = books.jobs.get(move.job());
            script.leaveRecord(job);
            planExits(job, cluster.job(job));
        }
    }

    private void apply(Transition transition) {
        cluster.apply(transition, JobOutcome.BY_THE_RULES, clock);
        follow(transition);
    }

    private void follow(Transition transition) {
        Decision decision = transition.decision();
        if (decision != null && decision.action() == Decision.Action.WAIT) {
            return;
        }
        JobHistory job = Objects.requireNonNull(byId.get(transition.before().id()));
        long savedBefore = job.saved();
        books.follow(job, transition, now);
        script.note(job, transition, now);
        if (transition.after() != null && !script.isOnRecord(job)) {
            planExits(job, transition.after());
        }
        if (job.saved() > savedBefore) {
            futileEvictions.clear();
        } else if (decision != null
                && decision.action() == Decision.Action.PREEMPT
                && futileEvictions.merge(decision.job(), 1, Integer::sum) == MOST_FUTILE_EVICTIONS) {
            throw endless(decision);
        }
    }

    private void planExits(JobHistory job, JobSpec spec) {
        Timeline.Life life = script.lifeOf(job);
        if (spec.workingReplicas() > 0) {
            ends.add(job, Math.max(Math.max(now, life.lastsUntil()), job.finishesAt()));
        }
        if (spec.running() != null && spec.running().anyStopping()) {
            stops.add(
                    job,
                    Math.max(
                            now,
                            job.toldToStopAt
                                    + Math.min(
                                            life.stopsIn(),
                                            cluster.policy().gracePeriod().toMillis())));
        }
    }

    private static BadRules endless(Decision eviction) {
        return new BadRules(
                "the rules evict without end: job %s was evicted %s times while no job arrived, finished or reached a checkpoint, last%s by rule %s"
                        .formatted(
                                Printable.quoted(eviction.job()),
                                Figures.count(MOST_FUTILE_EVICTIONS),
                                eviction.by() == null ? "" : " for job " + Printable.quoted(eviction.by()),
                                Printable.quoted(eviction.rules().get(0))));
    }
}
