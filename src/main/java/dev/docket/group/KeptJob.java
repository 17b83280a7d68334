package dev.docket.group;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.docket.format.GroupBodies;
import dev.docket.model.Decision;
import dev.docket.model.JobSpec;
import dev.docket.model.Placement;
import dev.docket.output.Json;
import dev.docket.output.SnapshotJson;
import dev.docket.store.JobRow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A job of a group, with what has happened to it. Changes go through {@link Group#change}. */
final class KeptJob {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    /** The job as it was sent, for telling a repeat from another job of its id. */
    final String submitted;

    final long submittedPosition;
    long snapshotPosition;
    JobSpec spec;
    JobStage stage = JobStage.WAITING;

    /** The last entry of the log about it, without its number and time. */
    @Nullable
    String decision;

    /** The code of that entry if it is a wait. */
    @Nullable
    String waitCode;

    int runs;

    @Nullable
    Instant stopBy;

    @Nullable
    Instant endedAt;

    /** Its place among the group's ended jobs, of which the oldest are dropped first. */
    long ended;

    /** Whether the database has a row for it. */
    boolean stored;

    KeptJob(JobSpec spec, String submitted, long position) {
        this.spec = spec;
        this.submitted = submitted;
        this.submittedPosition = position;
        this.snapshotPosition = position;
    }

    static KeptJob of(JobRow row) {
        KeptJob job = new KeptJob(GroupBodies.storedJob(row.spec()), row.submitted(), row.submittedPosition());
        job.snapshotPosition = row.snapshotPosition();
        job.stage = JobStage.valueOf(row.state().toUpperCase(Locale.ROOT));
        job.decision = row.decision();
        job.waitCode = job.stage == JobStage.WAITING && job.decision != null ? waitCode(job.decision) : null;
        job.runs = row.runs();
        job.stopBy = row.stopBy();
        job.endedAt = row.endedAt();
        job.ended = row.ended();
        job.stored = true;
        return job;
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
                Json.text(spec, SnapshotJson::job),
                decision,
                runs,
                stopBy,
                endedAt,
                ended);
    }

    String id() {
        return spec.id();
    }

    List<Placement> placements() {
        return spec.running() == null ? List.of() : spec.running().placements();
    }

    private static @Nullable String waitCode(String decision) {
        try {
            JsonNode read = MAPPER.readTree(decision);
            return read.path("action").asText().equals(Decision.Action.WAIT.word())
                    ? read.at("/reason/code").asText()
                    : null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
