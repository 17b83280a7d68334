package dev.docket.schedule;

import dev.docket.model.Answer;
import dev.docket.model.Decision;
import dev.docket.model.JobSpec;
import dev.docket.model.NodeSpec;
import dev.docket.model.Snapshot;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A cluster from round to round, for a caller that carries out every decision. Each round decides what {@link
 * Scheduler#decide} would on the {@link #snapshot}, and works out again only what may have changed. For one thread.
 */
public final class Timeline {
    private final Rules rules;
    private final String revision;
    private final List<NodeSpec> nodes;
    private final Runnable giveBack;

    /** In snapshot order. */
    private final Map<String, JobSpec> jobs = new LinkedHashMap<>();

    private @Nullable CarriedOver carried;
    private @Nullable CarriedOver last;
    private boolean closed;

    Timeline(Rules rules, String revision, Snapshot start, Runnable giveBack) {
        this.rules = rules;
        this.revision = revision;
        this.nodes = List.copyOf(start.nodes());
        this.giveBack = giveBack;

        start.jobs().forEach(job -> jobs.put(job.id(), job));
    }

    /** A job that waits, with an id that no job here has. */
    public void submit(JobSpec job) {
        if (job.running() != null || !job.reserved().isEmpty()) {
            throw new IllegalArgumentException("job " + job.id() + " has a place already, which only a round can give");
        }
        if (jobs.putIfAbsent(job.id(), job) != null) {
            throw new IllegalArgumentException("job " + job.id() + " is here already");
        }
        if (carried != null) {
            carried.add(job);
        }
    }

    /** Takes a job out, whatever it is doing. */
    public void end(String id) {
        jobs.remove(job(id).id());
        if (carried != null) {
            carried.remove(id);
        }
    }

    /** Under a grace period, a victim or the replicas that it has lost keep their room until this is called. */
    public void stopped(String id, Instant now) {
        replaceVictim(job(id).stopped(now));
    }

    public Snapshot snapshot(Instant now) {
        return new Snapshot(now, rules.policy, nodes, List.copyOf(jobs.values()), List.of());
    }

    /**
     * Runs a round and carries it out. The answer leaves out the waits, but for those of jobs that have awaited victims, and its
     * {@code nextDue} may be early. Throws as {@link Scheduler#decide} does.
     *
     * @param now not before that of the last round
     */
    public Answer advance(Instant now) {
        return advance(now, false);
    }

    /** With the wait of each job that has begun to wait or does so for another reason, and perhaps some more. */
    public Answer advanceWithNewWaits(Instant now) {
        return advance(now, true);
    }

    /** The waiting jobs' ids in queue order. This and the next two tell of the last round, and hold until a job comes or goes. */
    public List<String> queue() {
        return Objects.requireNonNull(last).queue();
    }

    /** Null unless the job waits. Throws as {@link Scheduler#decide} does. */
    public @Nullable Decision waitOf(String id) {
        requireOpen();
        return Objects.requireNonNull(last).waitOf(id);
    }

    /** As the rules have settled it, without promotion. */
    public @Nullable Integer priorityOf(String id) {
        return Objects.requireNonNull(last).priorityOf(id);
    }

    /** Ends it, and lets the scheduler use its verdicts for other rounds. Optional, and not for one whose rules have failed. */
    public void close() {
        if (!closed) {
            closed = true;
            giveBack.run();
        }
    }

    private Answer advance(Instant now, boolean newWaits) {
        requireOpen();
        rules.startRound();
        CarriedOver books = carried != null && carried.catchUp(now) ? carried : new CarriedOver(snapshot(now), rules);
        carried = null;
        Answer answer = books.round(newWaits, revision);
        last = books;
        carried = books.lasts() ? books : null;
        answer.decisions().forEach(decision -> carryOut(decision, now));
        return answer;
    }

    private void carryOut(Decision decision, Instant now) {
        JobSpec after = Effect.on(job(decision.job()), decision, rules.policy.gracePeriod(), now);
        switch (decision.action()) {
            case START, GROW, WAIT -> jobs.put(after.id(), after);
            case PREEMPT, SHRINK -> replaceVictim(after);
            case REJECT -> end(after.id());
        }
    }

    /** One that is back in the queue goes to the end of the snapshot. */
    private void replaceVictim(JobSpec victim) {
        if (victim.running() == null) {
            jobs.remove(victim.id());
        }
        jobs.put(victim.id(), victim);
        carried = null;
    }

    /** Another thread may be using its rules by now. */
    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the timeline is closed");
        }
    }

    private JobSpec job(String id) {
        return Objects.requireNonNull(jobs.get(id), id);
    }
}
