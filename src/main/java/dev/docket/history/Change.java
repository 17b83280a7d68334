package dev.docket.history;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.docket.format.GroupBodies;
import dev.docket.model.Decision;
import dev.docket.model.JobOutcome;
import dev.docket.model.JobSpec;
import dev.docket.model.Placement;
import dev.docket.model.PolicySpec;
import dev.docket.model.Reason;
import dev.docket.model.Transition;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thing that has happened to a group. Stored as it stands, so its names never change. Jobs, nodes and settings are the JSON
 * that the group keeps of them, and a step in a job's life is only named, since {@link Transition} says what comes of it.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "is")
@JsonSubTypes({
    @JsonSubTypes.Type(Change.SettingsPut.class),
    @JsonSubTypes.Type(Change.NodePut.class),
    @JsonSubTypes.Type(Change.NodeRemoved.class),
    @JsonSubTypes.Type(Change.Submitted.class),
    @JsonSubTypes.Type(Change.Edited.class),
    @JsonSubTypes.Type(Change.Decided.class),
    @JsonSubTypes.Type(Change.Stopped.class),
    @JsonSubTypes.Type(Change.Displaced.class),
    @JsonSubTypes.Type(Change.Recalled.class),
    @JsonSubTypes.Type(Change.Shrunk.class),
    @JsonSubTypes.Type(Change.Seen.class),
    @JsonSubTypes.Type(Change.Ended.class)
})
public sealed interface Change {
    record SettingsPut(String settings) implements Change {}

    record NodePut(String node) implements Change {}

    record NodeRemoved(String name) implements Change {}

    /**
     * A job has arrived, or has been queued again after its end.
     *
     * @param withoutDefaults null if the rules gave it none
     * @param awaited how the jobs that it comes after have ended; null if none has
     */
    record Submitted(
            String job,
            @Nullable String withoutDefaults,
            @Nullable Map<String, JobOutcome> awaited) implements Change {}

    /** A job has changed, and keeps its position in the snapshot. */
    record Edited(String job) implements Change {}

    /** A step in the life of a job. */
    sealed interface Step extends Change {
        String id();

        Transition from(JobSpec job, PolicySpec policy, Instant now);

        /** It counts only if the job leaves with this step. */
        default JobOutcome outcome() {
            return JobOutcome.BY_THE_RULES;
        }
    }

    /** What matters later of a round's decision. */
    record Decided(
            String id,
            Decision.Action action,
            @Nullable String by,
            int priority,
            @Nullable String prioritySource,
            List<Placement> placements,
            @Nullable Reason reason)
            implements Step {
        public static Decided of(Decision decision) {
            return new Decided(
                    decision.job(),
                    decision.action(),
                    decision.by(),
                    decision.priority(),
                    decision.prioritySource(),
                    decision.placements(),
                    decision.reason());
        }

        @Override
        public Transition from(JobSpec job, PolicySpec policy, Instant now) {
            var decision = new Decision(id, action, by, priority, prioritySource, placements, reason, List.of());
            return Transition.of(job, decision, policy.gracePeriod(), now);
        }
    }

    record Stopped(String id) implements Step {
        @Override
        public Transition from(JobSpec job, PolicySpec policy, Instant now) {
            return Transition.stopped(job, now);
        }
    }

    record Displaced(String id) implements Step {
        @Override
        public Transition from(JobSpec job, PolicySpec policy, Instant now) {
            return Transition.displaced(job, now);
        }
    }

    /** A client has asked for the running job to be queued again. */
    record Recalled(String id) implements Step {
        @Override
        public Transition from(JobSpec job, PolicySpec policy, Instant now) {
            return Transition.recalled(job, policy.gracePeriod(), now);
        }
    }

    record Shrunk(String id, List<Placement> lost) implements Step {
        @Override
        public Transition from(JobSpec job, PolicySpec policy, Instant now) {
            return Transition.shrunk(job, lost);
        }
    }

    /** A job of an outside cluster has gained or lost replicas, and is now as given. */
    record Seen(String id, String job) implements Step {
        @Override
        public Transition from(JobSpec before, PolicySpec policy, Instant now) {
            return new Transition(before, GroupBodies.storedJob(job), null);
        }
    }

    record Ended(String id, JobOutcome outcome) implements Step {
        @Override
        public Transition from(JobSpec job, PolicySpec policy, Instant now) {
            return Transition.ended(job);
        }
    }
}
