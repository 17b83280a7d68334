package dev.docket.replay;

import dev.docket.model.Decision;
import dev.docket.model.JobSpec;
import dev.docket.model.Placement;
import dev.docket.model.Reason;
import dev.docket.model.Resources;
import dev.docket.model.RuleFault;
import dev.docket.model.Transition;
import dev.docket.trace.TraceJob;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What happens to one job in a replay. Times and spans are in milliseconds. */
public final class JobHistory {
    private static final double MILLIS_AN_HOUR = 3_600_000;

    /** In the trace, from 0. */
    public final int position;

    /** With its defaults, once it has arrived. */
    JobSpec spec;

    public final long submittedAt;
    public final long eligibleAt;
    public final long duration;

    /** Over all its replicas. A slice or a share of memory counts as whole until the job has started. */
    long milliDevices;

    long firstStartedAt;
    long lastStartedAt;
    long finishedAt;
    /** When it or some of its replicas were last told to stop. */
    long toldToStopAt;

    long queuedAgainFor;
    int preemptions;
    int moves;
    int shrinks;

    /** How many steps its life has had. */
    int changes;

    /** The room that it holds now. */
    List<Placement> placements = List.of();

    /** The thousandths of a device that each of those placements holds. */
    int[] held = {};

    /** The room that it held last. */
    List<Placement> lastPlacements = List.of();

    /** Without promotion; null until a decision has shown it. */
    @Nullable Integer priority;

    /** Why it did not finish. */
    @Nullable Reason reason;

    /** When its client, or the end of the history, took it out of the queue; null unless it had never started by then. */
    @Nullable Long withdrawnAt;

    /** How a rule last failed about it, in a replay that sets such a job aside. */
    @Nullable RuleFault fault;

    private boolean left;
    private boolean started;
    private boolean finished;
    private boolean stopped;
    private long saved;
    private double lost;
    private long stoppedAt;
    private long working;

    /** In this run until {@link #countedUntil}, in milliseconds of one replica. The duration is that with all replicas. */
    private long work;

    private long countedUntil;

    JobHistory(int position, TraceJob job) {
        this.position = position;
        spec = job.spec();

        submittedAt = spec.submittedAt().toEpochMilli();
        eligibleAt = job.eligibleAt().toEpochMilli();
        duration = job.duration().toMillis();
        long sum = 0;
        for (JobSpec.Role role : spec.roles()) {
            sum += (long) role.replicas() * role.resources().milliDevices();
        }
        milliDevices = sum;
    }

    /** Once all its replicas have a place, their sizes are known. */
    void noteSize() {
        if (held.length == spec.replicas()) {
            milliDevices = Arrays.stream(held).asLongStream().sum();
        }
    }

    void notePriority(Decision decision) {
        if (priority == null && !"promoted".equals(decision.prioritySource())) {
            priority = decision.priority();
        }
    }

    /** Counts the work up to now, and then goes on with the replicas that the step leaves. Those that are stopping do no work. */
    void follow(Transition transition, long now) {
        Decision decision = transition.decision();
        JobSpec after = transition.after();
        int workingAfter = after == null ? 0 : after.workingReplicas();
        if (transition.starts()) {
            queuedAgainFor += started ? now - stoppedAt : 0;
            firstStartedAt = started ? firstStartedAt : now;
            started = true;
            lastStartedAt = now;
            work = 0;
            countedUntil = now;
        } else {
            workUntil(now);
            shrinks += transition.losesReplicas() && workingAfter > 0 ? 1 : 0;
        }
        changes++;
        left = after == null;
        toldToStopAt = transition.tellsToStop() || transition.starts() ? now : toldToStopAt;
        stoppedAt = transition.requeues() ? now : stoppedAt;
        if (decision != null) {
            note(decision, transition);
        }
        if (!stopped
                && after != null
                && after.running() != null
                && after.running().stoppingTo() == JobSpec.Fate.END) {
            stopped = true;
            reason = new Reason("stopped", "it was told to stop before the replay begins");
        }
        // A job that is displaced loses its work as one that is evicted does.
        if (working > 0 && workingAfter == 0 && (after != null || stopped)) {
            interrupt();
        }

        placements = after == null || after.running() == null
                ? List.of()
                : after.running().placements();
        lastPlacements = placements.isEmpty() ? lastPlacements : placements;
        working = workingAfter;
    }

    /** While it works: the time at which it will finish if nothing stops it. */
    long finishesAt() {
        long toDo = Math.max(0, (duration - saved) * spec.replicas() - work);
        return countedUntil - Math.floorDiv(-toDo, working);
    }

    /** After the step with which it leaves. A job that the rules have told to stop does not finish. */
    void finish(long now) {
        finished = !stopped;
        finishedAt = now;
    }

    /** The work that its checkpoints have kept through its evictions. */
    long saved() {
        return saved;
    }

    private void note(Decision decision, Transition transition) {
        if (transition.before().running() == null) {
            notePriority(decision);
        }
        switch (decision.action()) {
            case PREEMPT -> {
                boolean moved = Objects.requireNonNull(decision.reason()).code().equals(Reason.MOVED);
                moves += moved ? 1 : 0;
                preemptions += moved ? 0 : 1;
            }
            case STOP, REJECT -> {
                stopped = decision.action() == Decision.Action.STOP;
                reason = decision.reason();
            }
            case START, GROW, SHRINK, WAIT -> {}
        }
    }

    private void interrupt() {
        long interval =
                spec.checkpointEvery() == null ? 0 : spec.checkpointEvery().toMillis();
        long ran = work / spec.replicas();
        long kept = interval == 0 ? 0 : ran - ran % interval;
        saved += kept;
        lost += (double) work / spec.replicas() - (double) kept;
    }

    private void workUntil(long now) {

        work += (now - countedUntil) * working;
        lost += (double) (now - countedUntil) * (double) (placements.size() - working) / spec.replicas();
        countedUntil = now;
    }

    boolean hasLeft() {
        return left;
    }

    public boolean started() {
        return started;
    }

    public boolean finished() {
        return finished;
    }

    /** Whether the rules have ended it before it finished. */
    public boolean stopped() {
        return stopped;
    }

    /** For a job that has started. */
    public long waited() {
        return firstStartedAt - submittedAt;
    }

    /** For a job that has finished. */
    public long completion() {
        return finishedAt - submittedAt;
    }

    /** For a job that has finished: its wait, and all the time that evictions cost it. */
    public long delay() {
        return completion() - duration;
    }

    public double devices() {
        return (double) milliDevices / Resources.MILLI;
    }

    public double deviceHoursLost() {
        return devices() * lost / MILLIS_AN_HOUR;
    }

    public JobSpec spec() {
        return spec;
    }

    public long milliDevices() {
        return milliDevices;
    }

    public long firstStartedAt() {
        return firstStartedAt;
    }

    public long lastStartedAt() {
        return lastStartedAt;
    }

    public long finishedAt() {
        return finishedAt;
    }

    public long queuedAgainFor() {
        return queuedAgainFor;
    }

    public int preemptions() {
        return preemptions;
    }

    public int moves() {
        return moves;
    }

    public int shrinks() {
        return shrinks;
    }

    public List<Placement> lastPlacements() {
        return lastPlacements;
    }

    public @Nullable Integer priority() {
        return priority;
    }

    public @Nullable Reason reason() {
        return reason;
    }
}
