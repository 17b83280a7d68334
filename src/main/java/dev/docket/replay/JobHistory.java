package dev.docket.replay;

import dev.docket.model.Decision;
import dev.docket.model.JobSpec;
import dev.docket.model.Placement;
import dev.docket.model.Reason;
import dev.docket.model.Resources;
import dev.docket.trace.TraceJob;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What happens to one job in a replay. Times and spans are in milliseconds. */
public final class JobHistory {
    private static final double MILLIS_AN_HOUR = 3_600_000;

    /** In the trace, from 0. */
    final int position;

    final JobSpec spec;
    final long submittedAt;
    final long duration;

    /** Over all its replicas. */
    final long milliDevices;

    long firstStartedAt;
    long lastStartedAt;
    long finishedAt;
    long queuedAgainFor;
    int preemptions;
    int shrinks;

    /** How often it has started, grown, shrunk, been evicted or finished. */
    int changes;

    List<Placement> placements = List.of();

    /** Without promotion; null until a decision has shown it. */
    @Nullable
    Integer priority;

    /** Why it did not finish. */
    @Nullable
    Reason reason;

    private boolean started;
    private boolean finished;
    private long saved;
    private double lost;
    private long stoppedAt;
    private JobSpec run;

    /** In this run until {@link #countedUntil}, in milliseconds of one replica. The duration is that with all replicas. */
    private long work;

    private long countedUntil;

    JobHistory(int position, TraceJob job) {
        this.position = position;
        spec = job.spec();
        run = spec;
        submittedAt = spec.submittedAt().toEpochMilli();
        duration = job.duration().toMillis();
        long sum = 0;
        for (JobSpec.Role role : spec.roles()) {
            sum += (long) role.replicas() * role.resources().milliDevices();
        }
        milliDevices = sum;
    }

    void notePriority(Decision decision) {
        if (priority == null && !"promoted".equals(decision.prioritySource())) {
            priority = decision.priority();
        }
    }

    /** Returns the time at which it will finish if nothing stops it. */
    long start(long now, List<Placement> where) {
        if (started) {
            queuedAgainFor += now - stoppedAt;
        } else {
            firstStartedAt = now;
        }
        started = true;
        lastStartedAt = now;
        work = 0;
        countedUntil = now;
        return runAs(spec.started(Instant.ofEpochMilli(now), where));
    }

    /** Returns the time at which it will now finish. */
    long grow(long now, List<Placement> added) {
        workUntil(now);
        return runAs(run.grown(added));
    }

    /** The same. The replicas that are taken work no more, and keep their room until {@link #stop}. */
    long shrink(long now, Decision decision) {
        workUntil(now);
        shrinks++;
        return runAs(run.shrinkingFor(Objects.requireNonNull(decision.by()), decision.placements()));
    }

    void finish(long now) {
        workUntil(now);
        changes++;
        finished = true;
        finishedAt = now;
    }

    /** Works until {@code now} and keeps its room until {@code stopsAt}. Returns whether it has reached a new checkpoint. */
    boolean evict(long now, long stopsAt, long checkpointInterval) {
        workUntil(now);
        long ran = work / spec.replicas();
        long kept = checkpointInterval == 0 ? 0 : ran - ran % checkpointInterval;
        preemptions++;
        changes++;
        saved += kept;
        lost += (double) (work + (stopsAt - now) * placements.size()) / spec.replicas() - (double) kept;
        stoppedAt = stopsAt;
        run = spec;
        return kept > 0;
    }

    /** What was stopping has stopped. True if the rest of the job runs on. */
    boolean stop(long now) {
        if (run.running() == null) {
            return false;
        }
        workUntil(now);
        run = run.stopped(Instant.EPOCH);
        placements = Objects.requireNonNull(run.running()).placements();
        return true;
    }

    private long runAs(JobSpec running) {
        changes++;
        run = running;
        placements = Objects.requireNonNull(running.running()).placements();
        long left = Math.max(0, (duration - saved) * spec.replicas() - work);
        return countedUntil - Math.floorDiv(-left, working());
    }

    private void workUntil(long now) {
        long working = working();
        work += (now - countedUntil) * working;
        lost += (double) (now - countedUntil) * (double) (placements.size() - working) / spec.replicas();
        countedUntil = now;
    }

    private long working() {
        return placements.stream().filter(at -> at.stoppingFor() == null).count();
    }

    boolean started() {
        return started;
    }

    boolean finished() {
        return finished;
    }

    /** For a job that has started. */
    long waited() {
        return firstStartedAt - submittedAt;
    }

    /** For a job that has finished. */
    long completion() {
        return finishedAt - submittedAt;
    }

    /** For a job that has finished: its wait, and all the time that evictions cost it. */
    long delay() {
        return completion() - duration;
    }

    double devices() {
        return (double) milliDevices / Resources.MILLI;
    }

    double deviceHoursLost() {
        return devices() * lost / MILLIS_AN_HOUR;
    }
}
