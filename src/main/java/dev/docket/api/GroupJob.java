package dev.docket.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.docket.model.JobOutcome;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("A job of a group.")
public record GroupJob(
        @JsonUnwrapped JobBody job,
        JobStage state,

        @Doc("The priority that the rules give the job, without promotion.") @Nullable Integer settledPriority,

        @Doc("The last one; for a waiting job, the current reason.") @Nullable GroupDecision decision,

        @Doc("How often the job has started.") int runs,

        @Doc("While the job or some of its replicas are stopping, when the grace period ends.") @Nullable Instant stopBy,

        @Nullable Instant endedAt,

        @Doc("How the job has ended. One that the rules have rejected or stopped has failed.") @Nullable JobOutcome outcome,

        @Doc("What the client has said of the job's end.") @Nullable String message,

        @Doc("In the answer to a submission or a report, what the reader noticed.") @Nullable List<String> warnings,

        @Doc(HIDDEN) @Nullable Boolean payloadHidden) {
    static final String HIDDEN = "True if the job has a payload that the caller may not see.";

    static final String NEXT =
            "Pass it as `after` for the following page. A page may be short or empty although more follow.";

    /** The message is that of the entry with which the job has ended. */
    public GroupJob(
            JobBody job,
            JobStage state,
            @Nullable Integer settledPriority,
            @Nullable GroupDecision decision,
            int runs,
            @Nullable Instant stopBy,
            @Nullable Instant endedAt,
            @Nullable JobOutcome outcome,
            @Nullable List<String> warnings) {
        this(
                job,
                state,
                settledPriority,
                decision,
                runs,
                stopBy,
                endedAt,
                outcome,
                decision != null && state.hasEnded() ? decision.message() : null,
                warnings,
                null);
    }

    public GroupJob withPayload(String json) {
        return with(new RawValue(json), null);
    }

    public GroupJob withPayloadHidden() {
        return job.payload() == null ? this : with(null, true);
    }

    private GroupJob with(@Nullable RawValue payload, @Nullable Boolean hidden) {
        JobBody body = JobBodyBuilder.builder(job).payload(payload).build();
        return new GroupJob(
                body, state, settledPriority, decision, runs, stopBy, endedAt, outcome, message, warnings, hidden);
    }

    @Doc(value = "The jobs of a list, in the order in which they were sent.", name = "SubmittedJobs")
    public record Listing(List<GroupJob> jobs) {}

    /** Only describes a body. */
    @Doc(value = "Up to 10,000 jobs in 8 MiB. A job's `after` may name any other of them.", name = "JobList")
    public record Submissions(List<JobBody> jobs) {}

    @Doc(name = "JobPage")
    public record Page(
            List<GroupJob> jobs, @Doc(NEXT) @Nullable Long next) {}

    @Doc(name = "Queue")
    public record QueuePage(
            List<GroupJob> jobs,
            @Doc(NEXT) @Nullable Long next,

            @Doc("All the waiting jobs that the filters let pass.")
            int total) {}

    /** Only describes a body. */
    @Doc("Null clears the priority or the time limit, or removes a tag.")
    public record Patch(
            @Doc(schema = "type: [integer, string, 'null']") @Nullable Integer priority,

            @Doc(schema = "type: [object, 'null'], additionalProperties: {type: [string, 'null']}") @Nullable Map<String, String> tags,

            @Doc(value = "Only an admin may extend or clear it.", schema = "type: [number, string, 'null']") @Nullable Duration timeLimit) {}

    /** Only describes a body. */
    @Doc(
            value = "How a job has ended. Other keys are ignored.",
            name = "JobReport",
            schema = "additionalProperties: true")
    public record Report(
            @Doc(schema = "enum: [succeeded, failed], default: succeeded") @Nullable String outcome,

            @Doc("Kept with the job and its last log entry. The server cuts it after 4,096 characters.") @Nullable String message) {}
}
