package dev.docket.model;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One step in the life of a job, for all who keep jobs from round to round: sessions, groups, replays and Kubernetes.
 *
 * <pre>
 * waiting --start--> running --preempt--> stopping --stopped--> waiting
 *    |              |   |  ^
 *  reject         stop  grow, shrink, stopped
 * </pre>
 *
 * Without a grace period, what is taken has stopped at once.
 *
 * @param after the job as the next snapshot has it, or null if it has left
 * @param decision null if it was not a round that caused the step
 */
public record Transition(
        JobSpec before, @Nullable JobSpec after, @Nullable Decision decision) {
    /** What a decision makes of its job. */
    public static Transition of(JobSpec job, Decision decision, Duration gracePeriod, Instant now) {
        JobSpec after =
                switch (decision.action()) {
                    case START -> job.started(now, decision.placements());
                    case GROW -> job.grown(decision.placements());
                    case WAIT -> job.reserving(decision.placements());
                    case REJECT -> null;
                    case STOP -> stopping(job.stoppingTo(JobSpec.Fate.END), gracePeriod, now);
                    case PREEMPT ->
                        stopping(job.evictedFor(decision.by()).reserving(decision.placements()), gracePeriod, now);
                    case SHRINK ->
                        stopping(
                                job.shrinkingFor(Objects.requireNonNull(decision.by()), decision.placements()),
                                gracePeriod,
                                now);
                };
        return new Transition(job, after, decision);
    }

    /** Whatever of the job was stopping has gone: all of it, or the replicas that were taken. */
    public static Transition stopped(JobSpec job, Instant now) {
        return new Transition(job, job.stopped(now), null);
    }

    /** The job's client has asked that it be stopped and queued again, which is no eviction. */
    public static Transition recalled(JobSpec job, Duration gracePeriod, Instant now) {
        return new Transition(job, stopping(job.stoppingTo(JobSpec.Fate.REQUEUE), gracePeriod, now), null);
    }

    /** The job has lost its place, as when its node fails. */
    public static Transition displaced(JobSpec job, Instant now) {
        return new Transition(job, job.queuedAgain(now), null);
    }

    /** The job has lost these replicas, and runs on. */
    public static Transition shrunk(JobSpec job, List<Placement> lost) {
        return new Transition(job, job.without(lost), null);
    }

    /** The job has finished, or has been cancelled. */
    public static Transition ended(JobSpec job) {
        return new Transition(job, null, null);
    }

    /** For a job that has {@link #shrunk}: the placements that it no longer has. */
    public List<Placement> lost() {
        List<Placement> kept =
                Objects.requireNonNull(Objects.requireNonNull(after).running()).placements();
        List<Placement> lost = new ArrayList<>();
        int passed = 0;
        for (Placement at : Objects.requireNonNull(before.running()).placements()) {
            if (passed < kept.size() && kept.get(passed).equals(at)) {
                passed++;
            } else {
                lost.add(at);
            }
        }
        return lost;
    }

    /** Whether a run begins. */
    public boolean starts() {
        return before.running() == null && after != null && after.running() != null;
    }

    /** Whether the job is off its nodes and at the back of the queue, and so moves to the end of the snapshot. */
    public boolean requeues() {
        return before.running() != null && after != null && after.running() == null;
    }

    /** Whether the job starts or grows. */
    public boolean gainsReplicas() {
        return working(after) > working(before);
    }

    /** Whether some or all of the job's replicas cease to work, though they may keep their room while they stop. */
    public boolean losesReplicas() {
        return after != null && working(after) < working(before);
    }

    /** Whether the job or some of its replicas are told to stop with this step, so that a grace period may begin. */
    public boolean tellsToStop() {
        return losesReplicas()
                && (decision != null
                        || (after != null
                                && after.running() != null
                                && after.running().stoppingTo() != null));
    }

    /** Whether the job or some of its replicas have yet to stop after this step. */
    public boolean leavesStopping() {
        return after != null && after.running() != null && after.running().anyStopping();
    }

    private static int working(@Nullable JobSpec job) {
        return job == null ? 0 : job.workingReplicas();
    }

    private static @Nullable JobSpec stopping(JobSpec job, Duration gracePeriod, Instant now) {
        return gracePeriod.isZero() ? job.stopped(now) : job;
    }
}
