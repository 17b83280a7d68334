package dev.docket.group;

import dev.docket.model.Decision;
import dev.docket.model.Grant;
import dev.docket.model.Reason;
import dev.docket.output.AnswerJson;
import dev.docket.output.Json;
import dev.docket.schedule.Effect;
import dev.docket.store.LogRow;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Moves jobs from stage to stage, and writes each move into the log. */
final class Transitions {
    private final Group group;
    private final Instant now;
    private final String revision;

    Transitions(Visit visit) {
        this.group = visit.group();
        this.now = visit.now();
        this.revision = visit.scheduler().rulebook().revision();
    }

    void carryOut(Decision decision) {
        KeptJob job = Objects.requireNonNull(group.jobs.get(decision.job()));
        Consumer<KeptJob> edit = kept -> follow(decision, kept);
        String code = decision.action() == Decision.Action.WAIT
                ? Objects.requireNonNull(decision.reason()).code()
                : null;
        if (code == null || !isSameWait(code, job.waitCode)) {
            move(job, edit, decision, AnswerJson::decision);
            job.waitCode = code;
        } else if (!decision.placements().equals(job.spec.reserved())) {
            group.change(job, edit);
        }
    }

    void requeue(KeptJob job, String code, String message) {
        announce(job, this::queueAgain, "requeue", new Reason(code, message));
    }

    /** Whatever of the job was stopping has gone: all of it, or the replicas that were taken. */
    void stopped(KeptJob job, String code, String message) {
        if (job.stage == JobStage.STOPPING) {
            requeue(job, code, message);
        } else {
            announce(job, this::dropStoppedReplicas, "shrunk", new Reason(code, message));
        }
    }

    void finish(KeptJob job) {
        announce(job, ending(JobStage.FINISHED), "finish", null);
    }

    void cancel(KeptJob job, Grant caller) {
        announce(job, ending(JobStage.CANCELLED), "cancel", new Reason("cancelled", "cancelled by " + caller.name()));
    }

    Instant endOfGrace() {
        return Times.roundedUp(now.plus(group.policy().gracePeriod()));
    }

    /** These two trade places whenever a device comes free, for thousands of jobs at a time. */
    private static boolean isSameWait(String code, @Nullable String logged) {
        return code.equals(logged) || (lacksRoom(code) && lacksRoom(logged));
    }

    private static boolean lacksRoom(@Nullable String code) {
        return Reason.NO_ROOM.equals(code) || Reason.FRAGMENTED.equals(code);
    }

    private void follow(Decision decision, KeptJob job) {
        Duration grace = group.policy().gracePeriod();
        job.spec = Effect.on(job.spec, decision, grace, now);
        switch (decision.action()) {
            case START -> {
                job.stage = JobStage.RUNNING;
                job.runs++;
            }
            case PREEMPT -> {
                if (grace.isZero()) {
                    queueAgain(job);
                } else {
                    job.stage = JobStage.STOPPING;
                    job.stopBy = endOfGrace();
                }
            }
            case SHRINK -> job.stopBy = grace.isZero() ? null : endOfGrace();
            case REJECT -> ending(JobStage.REJECTED).accept(job);
            case GROW, WAIT -> {}
        }
    }

    private void dropStoppedReplicas(KeptJob job) {
        job.spec = job.spec.stopped(now);
        job.stopBy = null;
    }

    private void queueAgain(KeptJob job) {
        job.spec = job.spec.queuedAgain(now);
        job.stage = JobStage.WAITING;
        job.stopBy = null;
        job.snapshotPosition = ++group.row.lastPosition;
    }

    private Consumer<KeptJob> ending(JobStage stage) {
        return job -> {
            job.spec = job.spec.toBuilder().running(null).reserved(List.of()).build();
            job.stage = stage;
            job.stopBy = null;
            job.endedAt = now;
            job.ended = ++group.row.lastEnded;
        };
    }

    private void announce(KeptJob job, Consumer<KeptJob> edit, String action, @Nullable Reason reason) {
        move(job, edit, job.id(), (id, json) -> {
            json.writeStringField("job", id);
            json.writeStringField("action", action);
            if (reason != null) {
                Json.object("reason", reason, AnswerJson::reason, json);
            }
            Json.texts("rules", List.of(), json);
        });
        job.waitCode = null;
    }

    private <T> void move(KeptJob job, Consumer<KeptJob> edit, T decision, Json.Body<T> fields) {
        group.change(job, edit);
        job.decision = Json.text(decision, fields);
        long seq = ++group.row.lastSeq;
        group.pending.log.add(new LogRow(seq, job.id(), Json.text(decision, (value, json) -> {
            json.writeNumberField("seq", seq);
            json.writeStringField("time", now.toString());
            json.writeStringField("revision", revision);
            fields.write(value, json);
            if (job.runs > 0) {
                json.writeNumberField("run", job.runs);
            }
        })));
    }
}
