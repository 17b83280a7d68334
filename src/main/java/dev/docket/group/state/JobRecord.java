package dev.docket.group.state;

import dev.docket.api.DecisionBody;
import dev.docket.api.GroupDecision;
import dev.docket.api.JobStage;
import dev.docket.api.Json;
import dev.docket.api.LeftOut;
import dev.docket.model.Decision;
import dev.docket.model.History;
import dev.docket.model.JobOutcome;
import dev.docket.model.JobSpec;
import dev.docket.model.Placement;
import dev.docket.model.Reason;
import dev.docket.store.EndedRow;
import dev.docket.store.JobRow;
import dev.docket.store.SearchKeys;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A job of a group, with what has happened to it. Changes go through {@link Group#change}. */
public final class JobRecord {

    /** The job as it was sent, less its payload, for telling a repeat from another job of its id. */
    public final String submitted;

    public final long submittedPosition;
    long snapshotPosition;
    public JobSpec spec;
    public JobStage stage = JobStage.WAITING;

    /** The last entry of the log about it, without its number and time. */
    public @Nullable GroupDecision decision;

    public @Nullable Instant stopBy;

    public @Nullable Instant endedAt;
    public @Nullable JobOutcome outcome;

    /** Its place among the group's ended jobs, of which the oldest are dropped first. */
    long ended;

    /** The last log entry that carries its payload, or 0. Null if it has no payload. */
    @Nullable Long payloadSeq;

    /** Once it has ended, what it can be found by. */
    @Nullable SearchKeys keys;

    /** Whether the database has a row for it. */
    boolean stored;

    /** In a mirror, the job as the outside cluster last had it, if {@link #spec} is still made from that. */
    @Nullable JobSpec mirrored;

    public JobRecord(JobSpec spec, String submitted, long position) {
        this.spec = spec;
        this.submitted = submitted;
        this.submittedPosition = position;
        this.snapshotPosition = position;
    }

    public static JobRecord of(JobRow row) {
        // Format 1 counted runs in the row alone.
        JobSpec spec = withRunsAtLeast(StoredForm.JOB.read(row.spec()), row.runs());
        JobRecord job = new JobRecord(spec, row.submitted(), row.submittedPosition());
        job.snapshotPosition = row.snapshotPosition();
        job.stage = JobStage.valueOf(row.state().toUpperCase(Locale.ROOT));
        job.decision = LeftOut.ifNull(row.decision(), json -> Json.read(json, GroupDecision.class));
        job.outcome = row.outcome();
        job.stopBy = row.stopBy();
        job.endedAt = row.endedAt();
        job.ended = row.ended();
        job.payloadSeq = row.payloadSeq();
        job.keys = row.keys();
        job.stored = true;
        return job;
    }

    public static JobSpec withRunsAtLeast(JobSpec job, int runs) {
        History past = job.history();
        return past.runs() >= runs
                ? job
                : job.toBuilder()
                        .history(new History(runs, past.evictions(), past.lastNodes()))
                        .build();
    }

    JobRow row() {
        return new JobRow(
                id(),
                submittedPosition,
                spec.tenant(),
                spec.kind().word(),
                submitted,
                snapshotPosition,
                stage.word(),
                StoredForm.JOB.write(spec),
                LeftOut.ifNull(decision, Json::text),
                runs(),
                stopBy,
                endedAt,
                ended,
                outcome,
                payloadSeq,
                keys);
    }

    public String id() {
        return spec.id();
    }

    public int runs() {
        return spec.history().runs();
    }

    /** 0 until it has ended. */
    public long placeAmongTheEnded() {
        return ended;
    }

    /** The reason of the last entry of the log about it, in words. Empty if that has none. */
    public String lastReason() {
        Reason why = decision == null ? null : decision.decision().reason();
        return why == null ? "" : why.message();
    }

    /** Empty until it has ended. */
    Optional<EndedRow> end() {
        return Optional.ofNullable(outcome).map(known -> new EndedRow(id(), ended, known));
    }

    /** Whether the rules have told it to stop for good, and it has not stopped yet. */
    public boolean isBeingEnded() {
        return spec.running() != null && spec.running().stoppingTo() == JobSpec.Fate.END;
    }

    /** Whether its client has said how it ended, and not the rules. */
    public boolean hasReportedOutcome() {
        return stage == JobStage.FINISHED
                && decision != null
                && decision.decision().reason() == null;
    }

    public List<Placement> placements() {
        return spec.running() == null ? List.of() : spec.running().placements();
    }

    /** The code of the last entry of the log about the job, if that is a wait. */
    public @Nullable String waitCode() {
        DecisionBody last = decision == null ? null : decision.decision();
        return last != null && last.reason() != null && last.action().equals(Decision.Action.WAIT.word())
                ? last.reason().code()
                : null;
    }
}
