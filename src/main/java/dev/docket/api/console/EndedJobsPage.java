package dev.docket.api.console;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.docket.api.JobStage;
import dev.docket.model.JobOutcome;
import dev.docket.model.Reason;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some of a group's ended jobs, for the console alone. */
public record EndedJobsPage(List<Job> jobs) {
    /** Its nodes and device types are those that it ended on. */
    public record Job(
            @JsonUnwrapped JobSummary job,
            JobStage state,
            JobOutcome outcome,
            Instant endedAt,
            List<String> nodes,
            List<String> heldTypes,
            @Nullable Reason reason,
            @Nullable String message) {}

    /**
     * How many ended jobs match, in whichever way they have ended.
     *
     * @param unsearched how many more ended under release 0.1.0, which did not store what the search asks for
     */
    public record Counts(List<Count> counts, long unsearched) {}

    public record Count(JobStage state, JobOutcome outcome, long jobs) {}
}
