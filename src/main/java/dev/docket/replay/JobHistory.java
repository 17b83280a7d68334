package dev.docket.replay;

import dev.docket.model.Decision;
import dev.docket.model.JobSpec;
import dev.docket.model.Placement;
import dev.docket.model.Reason;
import dev.docket.model.Resources;
import dev.docket.trace.TraceJob;
import java.util.List;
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
    private long lost;
    private long stoppedAt;

    JobHistory(int position, TraceJob job) {
        this.position = position;
        spec = job.spec();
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
        placements = where;
        return now + duration - saved;
    }

    void finish(long now) {
        finished = true;
        finishedAt = now;
    }

    /** Works until {@code now} and keeps its room until {@code stopsAt}. Returns whether it has reached a new checkpoint. */
    boolean evict(long now, long stopsAt, long checkpointInterval) {
        long ran = now - lastStartedAt;
        long kept = checkpointInterval == 0 ? 0 : ran - ran % checkpointInterval;
        preemptions++;
        saved += kept;
        lost += stopsAt - lastStartedAt - kept;
        stoppedAt = stopsAt;
        return kept > 0;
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
        return devices() * (double) lost / MILLIS_AN_HOUR;
    }
}
