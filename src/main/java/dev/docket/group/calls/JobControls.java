package dev.docket.group.calls;

import dev.docket.api.GroupJob;
import dev.docket.api.JobStage;
import dev.docket.group.state.Denial;
import dev.docket.group.state.GroupTransaction;
import dev.docket.group.state.JobRecord;
import dev.docket.group.state.JobTransitions;
import dev.docket.model.Grant;
import dev.docket.model.JobSpec;
import dev.docket.model.Printable;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Holds and releases jobs, and queues them again. Answers fail as those of {@link GroupCalls} do. */
public record JobControls(GroupCalls group) {
    private static final Rejections REJECTIONS =
            new Rejections("Nothing is queued again", id -> "job " + Printable.quoted(id));

    /** An admin's hold takes the place of a user's. */
    public CompletableFuture<GroupJob> hold(Grant caller, String id) {
        return group.call(GroupCall.Purpose.REPORTS, transaction -> {
            JobRecord job = JobChanges.own(transaction, caller, id);
            if (job.spec.hold().compareTo(holdOf(caller)) < 0) {
                setHold(transaction, job, holdOf(caller));
            }
            return () -> WithPayloads.job(
                    transaction,
                    job,
                    job.stage == JobStage.RUNNING
                            ? List.of(
                                    "the job runs on, and is held only once it is back in the queue; requeue it to stop it now")
                            : List.of());
        });
    }

    public CompletableFuture<GroupJob> release(Grant caller, String id) {
        return group.call(GroupCall.Purpose.PROPOSES, transaction -> {
            JobRecord job = JobChanges.own(transaction, caller, id);
            if (job.spec.hold().compareTo(holdOf(caller)) > 0) {
                throw Permissions.forbidden(caller, "may not release a job that an admin has put on hold");
            }
            if (job.spec.onHold()) {
                setHold(transaction, job, JobSpec.Hold.NONE);
            }
            return () -> WithPayloads.job(transaction, job, List.of());
        });
    }

    /** Does nothing if the job has started again since {@code run}, which is null for whichever run is the last. */
    public CompletableFuture<GroupJob> requeue(Grant caller, String id, @Nullable Long run) {
        return group.call(GroupCall.Purpose.PROPOSES, transaction -> {
            JobRecord job = JobChanges.own(transaction, caller, id);
            if (run != null && run > job.runs()) {
                throw JobChanges.atAnotherRun(job, run);
            }
            boolean isMeant = run == null || run == job.runs();
            boolean revives = isMeant && job.stage.hasEnded();
            if (revives) {
                revive(transaction, caller, job);
            } else if (isMeant && job.stage == JobStage.RUNNING) {
                new JobTransitions(transaction).recall(job, caller);
            } else if (isMeant && job.isBeingEnded()) {
                throw new Denial(
                        Denial.Cause.CONFLICT,
                        "The rules are ending job " + Printable.quoted(id) + ". Queue it again once it has stopped.");
            }
            return () -> {
                REJECTIONS.takeBackIfAny(revives ? List.of(job) : List.of());
                return WithPayloads.job(transaction, job, List.of());
            };
        });
    }

    private static JobSpec.Hold holdOf(Grant caller) {
        return caller.role() == Grant.Role.ADMIN ? JobSpec.Hold.ADMIN : JobSpec.Hold.USER;
    }

    private static void setHold(GroupTransaction transaction, JobRecord job, JobSpec.Hold hold) {
        JobChanges.requireUnended(job);
        transaction
                .group()
                .change(
                        job,
                        changed -> changed.spec =
                                changed.spec.toBuilder().hold(hold).build());
    }

    /** The job counts as submitted anew, and so passes the same checks, but it keeps its history. */
    private static void revive(GroupTransaction transaction, Grant caller, JobRecord job) {
        for (JobSpec.Dependency wanted : job.spec.after()) {
            if (!wanted.external() && !transaction.context().hasJob().test(wanted.job())) {
                throw new Denial(
                        Denial.Cause.CONFLICT,
                        "Job %s comes after %s, which the group no longer keeps. Submit it anew."
                                .formatted(Printable.quoted(job.id()), Printable.quoted(wanted.job())));
            }
        }
        JobSpec again = job.spec.toBuilder()
                .submittedAt(transaction.now())
                .queuedAt(transaction.now())
                .build();
        JobSpec spec = Submissions.withDefaults(transaction, again);
        Submissions.requireRoom(transaction.group(), List.of(spec), job.submitted.length());
        Permissions.requirePriority(caller, transaction, spec);
        REJECTIONS.refuseIfForeseen(transaction, List.of(spec));
        new JobTransitions(transaction).revive(job, spec, again, caller);
    }
}
