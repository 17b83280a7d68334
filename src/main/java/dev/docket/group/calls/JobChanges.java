package dev.docket.group.calls;

import dev.docket.api.JobStage;
import dev.docket.format.GroupBodies;
import dev.docket.group.state.Denial;
import dev.docket.group.state.GroupLimits;
import dev.docket.group.state.GroupTransaction;
import dev.docket.group.state.JobRecord;
import dev.docket.group.state.JobTransitions;
import dev.docket.group.state.StoredForm;
import dev.docket.model.Decision;
import dev.docket.model.Grant;
import dev.docket.model.JobOutcome;
import dev.docket.model.JobSpec;
import dev.docket.model.Printable;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What clients do to a job once it is in a group. Each is safe to repeat. */
final class JobChanges {
    private JobChanges() {}

    static JobRecord patch(GroupTransaction transaction, Grant caller, String id, UnaryOperator<JobSpec> change) {
        JobRecord job = own(transaction, caller, id);
        JobSpec asked = change.apply(job.spec);
        if (asked.equals(job.spec)) {
            return job;
        }
        requireUnended(job);
        Permissions.requireSameProtectedTags(caller, transaction.group().policy(), job.spec.tags(), asked.tags());
        Permissions.requireNoMoreTime(caller, job.spec.timeLimit(), asked.timeLimit());
        if (job.isBeingEnded() && !Objects.equals(job.spec.timeLimit(), asked.timeLimit())) {
            throw new Denial(
                    Denial.Cause.CONFLICT,
                    "The rules are ending job " + Printable.quoted(id) + ", and a stop is never called off.");
        }
        JobSpec filled = Submissions.withDefaults(transaction, asked);
        // A time limit that is newer than a running job would end it for a change of one tag.
        JobSpec patched = asked.running() == null
                ? filled
                : asked.toBuilder().tags(filled.tags()).build();
        GroupLimits.requireRoomFor(StoredForm.JOB.writeChecked(patched), transaction.group());
        Permissions.requirePriority(caller, transaction, patched);
        Decision alone = Permissions.alone(transaction, patched);
        if (alone.action() == Decision.Action.REJECT) {
            throw new Denial(
                    Denial.Cause.UNDECIDABLE,
                    "The rules would then reject the job: "
                            + Objects.requireNonNull(alone.reason()).message() + ".");
        }
        transaction.group().change(job, changed -> changed.spec = patched);
        return job;
    }

    /** A job that waits may have finished just as it was evicted. */
    static JobRecord finish(
            GroupTransaction transaction, Grant caller, String id, @Nullable Long run, GroupBodies.Report report) {
        JobRecord job = own(transaction, caller, id);
        JobOutcome outcome = report.outcome();
        if (outcome != null && job.hasReportedOutcome() && outcome != job.outcome) {
            throw new Denial(
                    Denial.Cause.CONFLICT,
                    "Job %s is reported to have %s already."
                            .formatted(
                                    Printable.quoted(id),
                                    Objects.requireNonNull(job.outcome).word()));
        }
        if (job.stage != JobStage.FINISHED) {
            requireUnended(job);
            if (job.runs() == 0) {
                throw new Denial(
                        Denial.Cause.CONFLICT,
                        "Job " + Printable.quoted(id) + " has never started; cancel it instead.");
            }
            if (run != null && run != job.runs()) {
                throw atAnotherRun(job, run);
            }
            finish(transaction, caller, job, report);
        }
        return job;
    }

    /** Ends the job only if nobody has told this run to stop. A victim may well exit with success, and must still run again. */
    static JobRecord exited(
            GroupTransaction transaction, Grant caller, String id, long run, GroupBodies.Report report) {
        JobRecord job = own(transaction, caller, id);
        if (run < 1 || run > job.runs()) {
            throw atAnotherRun(job, run);
        }
        if (run == job.runs() && job.stage == JobStage.RUNNING) {
            finish(transaction, caller, job, report);
        } else if (run == job.runs() && job.stage == JobStage.STOPPING) {
            new JobTransitions(transaction).reportStopped(job, caller, report.message());
        }
        return job;
    }

    static JobRecord cancel(GroupTransaction transaction, Grant caller, String id) {
        JobRecord job = own(transaction, caller, id);
        if (job.stage != JobStage.CANCELLED) {
            requireUnended(job);
            new JobTransitions(transaction).cancel(job, caller);
        }
        return job;
    }

    /** Does nothing unless it is stopping, since its grace period may have ended a moment ago. */
    static JobRecord stopped(GroupTransaction transaction, Grant caller, String id, @Nullable Long run) {
        JobRecord job = own(transaction, caller, id);
        if (job.stage == JobStage.STOPPING && (run == null || run == job.runs())) {
            new JobTransitions(transaction).reportStopped(job, caller, null);
        }
        return job;
    }

    /** Does nothing unless some of its replicas are stopping and it runs on. */
    static JobRecord shrunk(GroupTransaction transaction, Grant caller, String id, @Nullable Long replicas) {
        JobRecord job = own(transaction, caller, id);
        long staying =
                job.placements().stream().filter(at -> at.stoppingFor() == null).count();
        if (job.stage == JobStage.RUNNING && job.stopBy != null && (replicas == null || replicas == staying)) {
            new JobTransitions(transaction)
                    .stopped(
                            job,
                            "stopped",
                            "the replicas that were taken have stopped, as " + caller.name() + " reports");
        }
        return job;
    }

    private static void finish(GroupTransaction transaction, Grant caller, JobRecord job, GroupBodies.Report report) {
        JobOutcome outcome = Objects.requireNonNullElse(report.outcome(), JobOutcome.SUCCEEDED);
        new JobTransitions(transaction).finish(job, outcome, caller, report.message());
    }

    static Denial atAnotherRun(JobRecord job, long run) {
        String id = Printable.quoted(job.id());
        return new Denial(
                Denial.Cause.CONFLICT,
                job.runs() == 0
                        ? "Job %s has never started, so it has no run %d.".formatted(id, run)
                        : "Job %s is at run %d, not %d.".formatted(id, job.runs(), run));
    }

    static void requireUnended(JobRecord job) {
        if (job.stage.hasEnded()) {
            throw new Denial(
                    Denial.Cause.CONFLICT,
                    "Job " + Printable.quoted(job.id()) + " is " + job.stage.word() + " already.");
        }
    }

    static JobRecord own(GroupTransaction transaction, Grant caller, String id) {
        JobRecord job = transaction.job(id);
        Permissions.requireOwn(caller, job.spec);
        return job;
    }
}
