package dev.docket.api;

import dev.docket.model.Decision;
import dev.docket.model.Reason;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The priority is null only in a {@link GroupDecision}. */
@Doc(value = "What happens to one job.", schema = "required: [job, action, priority, rules]")
public record DecisionBody(
        String job,
        @Doc(schema = "enum: [" + ACTIONS + "]") String action,

        @Doc("The preemptor of an evicted or shrunk job, or the holder of a held one.") @Nullable String by,

        @Doc("On the policy's own scale.") @Nullable Integer priority,

        @Doc("The replicas to start or, with shrink, to stop.") @Nullable List<PlacementBody> placements,

        @Doc("With awaiting-victims, or moved under a grace period, the place that is kept for the job.") @Nullable List<PlacementBody> reserved,

        @Doc("Rules may add codes of their own to these: " + CODES + ".") @Nullable Reason reason,

        @Doc("When a holder under backfill, or a job that a veto keeps waiting, can expect to start.") @Nullable Instant expectedStart,

        @Doc("The names of the rules behind the decision.") List<String> rules) {
    static final String ACTIONS = "preempt, shrink, start, grow, wait, reject, stop";
    static final String CODES =
            "no-room, fragmented, held, never-fits, quota, awaiting-victims, preempted, invalid-request, dependency, on-hold, time-limit, moved, reservation, limit, affinity, rule-failed";

    public static DecisionBody of(Decision decision) {
        List<PlacementBody> places = LeftOut.ifEmpty(decision.placements(), PlacementBody::of);
        boolean kept = decision.action().keepsPlace();
        return new DecisionBody(
                decision.job(),
                decision.action().word(),
                decision.by(),
                decision.priority(),
                kept ? null : places,
                kept ? places : null,
                decision.reason(),
                decision.expectedStart(),
                decision.rules());
    }

    public static List<DecisionBody> of(List<Decision> decisions) {
        return decisions.stream().map(DecisionBody::of).toList();
    }
}
