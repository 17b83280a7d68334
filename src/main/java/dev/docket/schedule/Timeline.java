package dev.docket.schedule;

import dev.docket.inquiry.JobState;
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

    Timeline(Rules rules, String revision, Snapshot start, Runnable giveBack) {
        this.rules = rules;
        this.revision = revision;
        this.nodes = List.copyOf(start.nodes());
        this.giveBack = giveBack;
        start.jobs().forEach(job -> jobs.put(job.id(), job));
    }

    /** A job that waits, with an id that no job here has. */
    public void submit(JobSpec job) {
        if (job.running() != null || !job.reserved().isEmpty() || jobs.putIfAbsent(job.id(), job) != null) {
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
        JobSpec after = job(id).stopped(now);
        if (after.running() == null) {
            jobs.remove(id);
        }
        jobs.put(id, after);
        carried = null;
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
        return Objects.requireNonNull(last).queue().stream()
                .map(queued -> queued.job.spec().id())
                .toList();
    }

    /** Null unless the job waits. Throws as {@link Scheduler#decide} does. */
    public @Nullable Decision waitOf(String id) {
        CarriedOver books = Objects.requireNonNull(last);
        JobState job = books.job(id);
        Queued queued = job == null || job.running() ? null : books.queued(job);
        return queued == null ? null : queued.decision();
    }

    /** As the rules have settled it, without promotion. */
    public @Nullable Integer priorityOf(String id) {
        JobState job = Objects.requireNonNull(last).job(id);
        return job == null ? null : job.priority();
    }

    /** Lets the scheduler use its verdicts for other rounds. Optional, and not for one whose rules have failed. */
    public void close() {
        giveBack.run();
    }

    private Answer advance(Instant now, boolean newWaits) {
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
        JobSpec job = job(decision.job());
        switch (decision.action()) {
            case START -> jobs.put(job.id(), job.started(now, decision.placements()));
            case WAIT -> jobs.put(job.id(), job.reserving(decision.placements()));
            case REJECT -> end(job.id());
            case GROW -> jobs.put(job.id(), job.grown(decision.placements()));
            case PREEMPT -> stop(job.stoppingFor(decision.by()), now);
            case SHRINK -> stop(job.shrinkingFor(Objects.requireNonNull(decision.by()), decision.placements()), now);
        }
    }

    private void stop(JobSpec stopping, Instant now) {
        jobs.put(stopping.id(), stopping);
        carried = null;
        if (rules.policy.gracePeriod().isZero()) {
            stopped(stopping.id(), now);
        }
    }

    private JobSpec job(String id) {
        return Objects.requireNonNull(jobs.get(id), id);
    }
}
