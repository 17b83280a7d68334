package dev.docket.group.state;

import dev.docket.api.GroupDecision;
import dev.docket.api.JobStage;
import dev.docket.api.Json;
import dev.docket.api.LeftOut;
import dev.docket.api.LogPage;
import dev.docket.history.Change;
import dev.docket.history.Departure;
import dev.docket.model.Decision;
import dev.docket.model.Grant;
import dev.docket.model.JobOutcome;
import dev.docket.model.JobSpec;
import dev.docket.model.Placement;
import dev.docket.model.Reason;
import dev.docket.model.Transition;
import dev.docket.schedule.Scheduler;
import dev.docket.store.LogRow;
import dev.docket.store.SearchKeys;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Moves jobs from stage to stage, and writes each move into the log. */
public final class JobTransitions {

    private final GroupTransaction transaction;
    private final Group group;
    private final Instant now;
    private final Scheduler scheduler;
    private final String revision;

    public JobTransitions(GroupTransaction transaction) {
        this.transaction = transaction;
        this.group = transaction.group();
        this.now = transaction.now();
        this.scheduler = transaction.scheduler();
        this.revision = transaction.scheduler().rulebook().revision();
    }

    public void carryOut(Transition transition) {
        Decision decision = Objects.requireNonNull(transition.decision());
        JobRecord job = Objects.requireNonNull(group.jobs.get(decision.job()));
        JobStage endsAs = decision.action() == Decision.Action.REJECT ? JobStage.REJECTED : JobStage.FINISHED;
        Consumer<JobRecord> edit = kept -> follow(transition, kept, endsAs, JobOutcome.BY_THE_RULES);
        String code = decision.action() == Decision.Action.WAIT
                ? Objects.requireNonNull(decision.reason()).code()
                : null;
        boolean changesTheJob = code == null || !decision.placements().equals(job.spec.reserved());
        if (code == null || !isSameWait(code, job.waitCode())) {
            move(job, edit, GroupDecision.of(decision));
        } else if (changesTheJob) {
            group.move(job, edit);
        }
        if (changesTheJob) {
            group.record(() -> Change.Decided.of(decision));
        }
    }

    /** The job has lost these places. */
    public void displace(JobRecord job, Predicate<Placement> isLost, String code, String message) {
        Transition loss = scheduler.afterLoss(job.spec, isLost, group.policy(), now);
        if (loss.after() == null) {
            stopped(job, code, message);
        } else if (loss.requeues()) {
            announce(job, new Change.Displaced(job.id()), null, "requeue", new Reason(code, message));
        } else {
            List<Placement> lost = loss.lost();
            announce(
                    job,
                    new Change.Shrunk(job.id(), lost),
                    null,
                    GroupDecision.shrink(job.id(), lost, new Reason(code, message)));
        }
    }

    /** Whatever of the job was stopping has gone: all of it, or the replicas that were taken. */
    public void stopped(JobRecord job, String code, String message) {
        stopped(job, new Reason(code, message), null);
    }

    /** A job that the rules have stopped has failed, however cleanly it then exits. {@code said} is the client's own message. */
    public void finish(JobRecord job, JobOutcome outcome, Grant caller, @Nullable String said) {
        if (job.isBeingEnded()) {
            reportStopped(job, caller, said);
        } else {
            announce(
                    job,
                    new Change.Ended(job.id(), outcome),
                    JobStage.FINISHED,
                    GroupDecision.of(job.id(), "finish", null).saying(said));
        }
    }

    public void reportStopped(JobRecord job, Grant caller, @Nullable String said) {
        stopped(job, new Reason("stopped", "it has stopped, as " + caller.name() + " reports"), said);
    }

    private void stopped(JobRecord job, Reason how, @Nullable String said) {
        Transition transition = Transition.stopped(job.spec, now);
        GroupDecision entry = transition.after() == null
                ? GroupDecision.of(job.id(), "finish", new Reason(how.code(), how.message() + whyItWasStopped(job)))
                : GroupDecision.of(job.id(), transition.requeues() ? "requeue" : "shrunk", how);
        announce(job, new Change.Stopped(job.id()), JobStage.FINISHED, entry.saying(said));
    }

    public void cancel(JobRecord job, Grant caller) {
        announce(
                job,
                new Change.Ended(job.id(), JobOutcome.CANCELLED),
                JobStage.CANCELLED,
                "cancel",
                new Reason("cancelled", "cancelled by " + caller.name()));
    }

    /** For a running job, which is told to stop as a victim is. */
    public void recall(JobRecord job, Grant caller) {
        announce(job, new Change.Recalled(job.id()), null, Decision.Action.PREEMPT.word(), requeuedBy(caller));
    }

    /** For an ended job, which arrives again as {@code spec}. */
    public void revive(JobRecord job, JobSpec spec, JobSpec withoutDefaults, Grant caller) {
        job.spec = spec;
        job.stage = JobStage.WAITING;
        job.outcome = null;
        job.endedAt = null;
        job.ended = 0;
        job.snapshotPosition = ++group.row.lastPosition;
        transaction.add(job, withoutDefaults);
        move(job, unchanged -> {}, GroupDecision.of(job.id(), "requeue", requeuedBy(caller)));
    }

    /** For a waiting job, outside a round. */
    public void reject(JobRecord job, String message) {
        announce(
                job,
                new Change.Ended(job.id(), JobOutcome.BY_THE_RULES),
                JobStage.REJECTED,
                "reject",
                new Reason(Reason.INVALID_REQUEST, message));
    }

    public Instant endOfGrace() {
        return GroupClock.roundedUp(now.plus(group.policy().gracePeriod()));
    }

    private static Reason requeuedBy(Grant caller) {
        return new Reason("requeued", "queued again by " + caller.name());
    }

    /** The entry that ends a job replaces its last decision, which said why. */
    private static String whyItWasStopped(JobRecord job) {
        Reason why = job.decision == null ? null : job.decision.decision().reason();
        return why == null ? "" : "; it was stopped for " + why.code() + ": " + why.message();
    }

    /** These two trade places whenever a device comes free, for thousands of jobs at a time. */
    static boolean isSameWait(String code, @Nullable String logged) {
        return code.equals(logged) || (lacksRoom(code) && lacksRoom(logged));
    }

    private static boolean lacksRoom(@Nullable String code) {
        return Reason.NO_ROOM.equals(code) || Reason.FRAGMENTED.equals(code);
    }

    /** {@code endsAs} and {@code outcome} count if the step is the job's last. */
    private void follow(Transition transition, JobRecord job, @Nullable JobStage endsAs, JobOutcome outcome) {
        JobSpec after = transition.after();

        job.stopBy = !transition.leavesStopping() ? null : transition.tellsToStop() ? endOfGrace() : job.stopBy;
        if (after == null) {
            job.spec = job.spec.toBuilder().running(null).reserved(List.of()).build();
            job.stage = Objects.requireNonNull(endsAs);
            job.outcome = outcome;
            job.endedAt = now;
            job.ended = ++group.row.lastEnded;
            return;
        }
        job.spec = after;
        job.stage = JobStage.of(after);
        if (transition.requeues()) {
            job.snapshotPosition = ++group.row.lastPosition;
        }
    }

    private void announce(
            JobRecord job, Change.Step step, @Nullable JobStage endsAs, String action, @Nullable Reason reason) {
        announce(job, step, endsAs, GroupDecision.of(job.id(), action, reason));
    }

    private void announce(JobRecord job, Change.Step step, @Nullable JobStage endsAs, GroupDecision entry) {
        Transition transition = step.from(job.spec, group.policy(), now);
        move(job, kept -> follow(transition, kept, endsAs, step.outcome()), entry);
        group.record(() -> step);
    }

    /** A job of an outside cluster has left it. */
    void departed(JobRecord job, Departure departure) {
        JobOutcome outcome = Objects.requireNonNullElse(departure.outcome(), JobOutcome.CANCELLED);
        boolean cancelled = outcome == JobOutcome.CANCELLED;
        announce(
                job,
                new Change.Ended(job.id(), outcome),
                cancelled ? JobStage.CANCELLED : JobStage.FINISHED,
                cancelled ? "cancel" : "finish",
                departure.reason());
    }

    /** A job of an outside cluster is now as given. {@code entry} is null if that is not worth an entry in the log. */
    void seen(JobRecord job, JobSpec spec, @Nullable GroupDecision entry) {
        var transition = new Transition(job.spec, spec, null);
        Consumer<JobRecord> edit = kept -> follow(transition, kept, null, JobOutcome.BY_THE_RULES);
        if (entry == null) {
            group.move(job, edit);
        } else {
            move(job, edit, entry);
        }
        if (transition.gainsReplicas() || transition.losesReplicas() || transition.starts() || transition.requeues()) {
            group.record(() -> new Change.Seen(job.id(), StoredForm.JOB.write(spec)));
        } else if (!spec.equals(transition.before())) {
            group.record(() -> new Change.Edited(StoredForm.JOB.write(spec)));
        }
    }

    private void move(JobRecord job, Consumer<JobRecord> edit, GroupDecision decision) {
        JobSpec before = job.spec;
        group.move(job, edit);
        SearchKeys keys = EntryKeys.of(group, before, job, decision.decision());
        job.keys = job.stage.hasEnded() ? keys : null;
        job.decision = decision;
        var entry = new LogPage.Entry(
                ++group.row.lastSeq,
                now,
                revision,
                decision.decision(),
                LeftOut.ifEqual(job.runs(), 0),
                job.outcome,
                decision.message(),
                job.spec.tenant(),
                job.spec.user(),
                null,
                null);
        if (job.payloadSeq != null && entry.carriesPayload()) {
            job.payloadSeq = entry.seq();
        }
        group.unsaved.log.add(new LogRow(entry.seq(), job.id(), job.spec.tenant(), keys, Json.text(entry)));
    }
}
